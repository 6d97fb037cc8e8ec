import re

import pytest

from hardware.tools.levels import DECKS, simulate


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.stem)
def test_our_circuit_is_within_its_limits_and_the_simpler_one_is_not(deck):
    levels = simulate(deck)
    assert {level.is_ours for level in levels} == {True, False}
    assert [level for level in levels if level.is_within != level.is_ours] == []


def number(text):
    text = re.sub(r"(\d)R(\d)", r"\1.\2", text)
    digits, unit = re.search(r"([\d.]+) ?([knuµ]?)", re.sub(r"^\d ?[x\u00d7] ?", "", text)).groups()
    return float(digits) * {"": 1, "k": 1e3, "u": 1e-6, "µ": 1e-6, "n": 1e-9}[unit]


def test_the_decks_have_the_schematics_values(hub, pad):
    def on(netlist, kind, net):
        parts = (part for name, part in netlist.items() if name[0] == kind)
        return max(number(part.value) for part in parts if net in part.nets.values())

    socket = hub["J1"].nets
    text = " ".join(re.findall(r"^\.param (.*)", "".join(d.read_text() for d in DECKS), re.M))
    row = next(
        part.nets[17 - pin]
        for part in hub.values()
        for pin, net in part.nets.items()
        if net == socket[11] and part.fields.get("MPN", "").startswith("4116R")
    )
    assert {name: number(given) for name, given in re.findall(r"(\w+)=(\S+)", text)} == {
        "r_clock": on(hub, "R", socket[2]),
        "r_row": on(hub, "R", row),
        "r_column": on(hub, "R", socket[10]),
        "r_reset": on(hub, "R", socket[9]),
        "c_reset": on(pad, "C", pad["J1"].nets[9]),
        "r_inrush": on(pad, "R", pad["J1"].nets[6]),
        "c_bulk": on(hub, "C", socket[6]),
    }
