import json
import math
import shutil

import pytest
from sexpdata import Symbol, loads

from hardware.tools import HARDWARE, run
from hardware.tools.boards import BOARDS, layout
from hardware.tools.enclosure import value

STRICTLY = ("--severity-all", "--exit-code-violations")
IGNORED_UNLESS_SET = {
    "footprint_filter",
    "footprint_filters_mismatch",
    "footprint_type_mismatch",
    "four_way_junction",
    "missing_courtyard",
    "npth_inside_courtyard",
    "pth_inside_courtyard",
    "simulation_model_issue",
    "single_global_label",
}
FAB_LIMITS = {
    "min_clearance": 0.2,
    "min_track_width": 0.25,
    "min_through_hole_diameter": 0.3,
    "min_via_annular_width": 0.15,
    "min_copper_edge_clearance": 0.4,
    "min_text_height": 1.0,
}


def check(folder, board):
    for tool, how, kind in (("sch", ["erc"], "sch"), ("pcb", ["drc", "--schematic-parity"], "pcb")):
        report = folder / "report"
        try:
            run("kicad-cli", tool, *how, *STRICTLY, "-o", report, folder / f"{board}.kicad_{kind}")
        except RuntimeError as error:
            raise AssertionError(report.read_text()) from error


@pytest.mark.parametrize("board", BOARDS)
def test_erc_and_drc_find_nothing_until_a_track_is_too_thin(board, tmp_path):
    folder = shutil.copytree(HARDWARE / board, tmp_path / board)
    check(folder, board)
    head, segment, tail = layout(board).read_text().partition("(segment")
    (folder / layout(board).name).write_text(
        head + segment + tail.replace("(width 0.", "(width 0.0", 1)
    )
    with pytest.raises(AssertionError, match="track_width"):
        check(folder, board)


@pytest.mark.parametrize("board", BOARDS)
def test_nothing_is_waived_and_the_rules_suit_a_cheap_fab(board):
    project = json.loads(layout(board).with_suffix(".kicad_pro").read_text())
    design, erc = project["board"]["design_settings"], project["erc"]
    severities = design["rule_severities"] | erc["rule_severities"]
    assert severities.keys() >= IGNORED_UNLESS_SET
    assert "ignore" not in severities.values()
    assert not design.get("drc_exclusions") and not erc.get("erc_exclusions")
    assert not layout(board).with_suffix(".kicad_dru").exists()
    for rule, least in FAB_LIMITS.items():
        assert design["rules"][rule] >= least, rule


def children(node, *names):
    return [child for child in node if isinstance(child, list) and str(child[0]) in names]


class Layout:
    """Positions from the board's top left corner."""

    def __init__(self, board):
        self.tree = loads(layout(board).read_text(), nil=None, true=None)
        shapes = children(self.tree, "gr_line", "gr_arc")
        self.edges = [shape for shape in shapes if [Symbol("layer"), "Edge.Cuts"] in shape]
        xs, ys = zip(
            *(end[1:] for e in self.edges for end in children(e, "start", "end")), strict=True
        )
        self.corner, self.size = (min(xs), min(ys)), [max(xs) - min(xs), max(ys) - min(ys)]
        self.pads = {}
        for footprint in children(self.tree, "footprint"):
            _, x, y, *angle = children(footprint, "at")[0]
            turn = math.radians(-sum(angle))
            name = next(p[2] for p in children(footprint, "property") if p[1] == "Reference")
            self.pads[name] = [
                (
                    pad[1],
                    complex(x - self.corner[0], y - self.corner[1])
                    + complex(*children(pad, "at")[0][1:3])
                    * complex(math.cos(turn), math.sin(turn)),
                )
                for pad in children(footprint, "pad")
            ]

    def centre(self, name):
        middle = sum(at for _, at in self.pads[name]) / len(self.pads[name])
        return [round(middle.real, 2), round(middle.imag, 2)]

    def holes(self):
        return sorted(self.centre(name) for name in self.pads if name[0] == "H")

    def radii(self):
        ends = (children(arc, "start", "end") for arc in children(self.edges, "gr_arc"))
        return [round(abs(start[1] - end[1]), 2) for start, end in ends]


def case(name):
    return value("dimensions", name)


def test_the_hub_agrees_with_its_case():
    hub = Layout("hub")
    assert (hub.size, hub.radii()) == (case("hub_size")[:2], [case("hub_corner")] * 4)
    assert hub.holes() == sorted(case("hub_case_holes") + case("hub_pi_holes"))
    assert [hub.centre(f"J{seat}") for seat in range(1, 7)] == case("hub_sockets")
    assert hub.centre("J10") == case("hub_serial")


def test_the_hubs_socket_meets_the_pis_header_pin_for_pin():
    hub = Layout("hub")
    hole = complex(3.5, 47.5)  # on a Pi, the header's middle is 29 mm along from this hole
    for across, down in [(0, 0), (58, 0), (0, 23), (58, 23), (0, 49), (58, 49)]:
        assert [hole.real + across, hole.imag + down] in hub.holes()
    assert len(hub.pads["J7"]) == 40
    for number, at in hub.pads["J7"]:
        column, is_outer = divmod(int(number) - 1, 2)
        assert abs(at - hole - complex(29 + (column - 9.5) * 2.54, 1.27 - 2.54 * is_outer)) < 0.02


def test_the_pad_agrees_with_its_case():
    pad = Layout("pad")
    assert (pad.size, pad.radii()) == (case("pad_size")[:2], [case("pad_corner")] * 4)
    assert pad.holes() == sorted(case("pad_holes"))
    assert [pad.centre(f"SW{number}") for number in range(1, 5)] == case("pad_switches")
    assert [pad.centre("J1"), pad.centre("J2")] == [case("pad_header"), case("pad_screen_header")]


def test_a_straight_ribbon_needs_no_twist():
    def faces_its_edge(board, name):
        (_, odd), (_, even), *_ = board.pads[name]  # the key is beside the odd pins
        middle = complex(*board.size) / 2
        return abs(odd - middle) > abs(even - middle)

    hub = Layout("hub")
    assert all(faces_its_edge(hub, f"J{seat}") for seat in range(1, 7))
    assert not faces_its_edge(Layout("pad"), "J1")
