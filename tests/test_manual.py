"""The manual's commands, examples and links. The protocol's examples are run with the link."""

import re
import shlex
import textwrap
from pathlib import Path

import pytest

from dicetower import __version__
from dicetower.commands import cli
from dicetower.kit.names import LONGEST_NAME
from dicetower_host import sim_cli as sim
from dicetower_host.hil import cli as hil
from tests.processes import finished
from tests.promises.user import examples

ROOT = Path(__file__).parents[1]
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = sorted([ROOT / "README.md", *MANUAL, *ROOT.glob("hardware/**/*.md")])
PAGES += [ROOT / "CHANGELOG.md", ROOT / "tests/README.md", ROOT / "tests/pi/README.md"]
# tests/games/test_check_game.py makes this same call.
EXAMPLE_GAMES_TEST = (ROOT / "docs/example-game/test_stopwatch.py").read_text(encoding="utf-8")
PROGRAMS = {"dicetower": cli, "dicetower-sim": sim, "dicetower-hil": hil}
# These need a Pi, a card or a console, or are run in tests/hil and tests/sim.
ONLY_PARSED = re.compile(r"sudo |--port |dicetower-hil (run|pad|summary)|prepare /|sim play ")
RUN_AS_PROMISES = "".join(examples("sh")).splitlines()  # Running them twice would only be slower.


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^ *```{language}\n(.*?)^ *```", text(page), re.M | re.S)


def commands(page):
    return [line.strip() for block in blocks(page, "sh") for line in block.splitlines()]


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name)
def test_its_commands_work_in_the_order_given(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DICETOWER_HOME", str(tmp_path))
    known = 0
    for line in commands(page):
        program, *flags = shlex.split(line.removeprefix("sudo "), comments=True)
        module = PROGRAMS.get(Path(program).name)
        known += bool(module) or program == "make"
        if "stopwatch" in line:  # .ci/installed runs these, in a venv that has the example game.
            assert module, line
        elif program == "make":
            assert f"\n{flags[0]}:" in text(ROOT / "Makefile"), line
        elif module and (ONLY_PARSED.search(line) or line in RUN_AS_PROMISES):
            assert module._parser().parse_args(flags).action, line
        elif module:
            assert module.main(flags) == 0, line
    assert known


@pytest.mark.parametrize("page", ["architecture.md", "writing-a-game.md"])
def test_its_python_examples_run(page, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "docs/example-game"))
    found = [textwrap.dedent(block) for block in blocks(ROOT / "docs" / page, "python")]
    example = "".join(block for block in found if block != EXAMPLE_GAMES_TEST)
    assert example
    status, _, errors = finished("-c", example)
    assert status == 0, errors


def test_the_bench_pages_tests_pass(tmp_path):
    (example,) = blocks(ROOT / "docs/bench.md", "python")
    (tmp_path / "test_example.py").write_text(example, encoding="utf-8")
    flags = ["--dicetower-sim", "-q", "-p", "no:cacheprovider"]
    status, printed, _ = finished("-m", "pytest", *flags, str(tmp_path))
    assert status == 0, printed
    assert f"{example.count('def test_')} passed" in printed


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page, "toml")], ids=name)
def test_its_settings_have_no_mistake(page, tmp_path):
    for block in blocks(page, "toml"):
        if block.startswith("[project"):
            assert block in text(ROOT / "docs/example-game/pyproject.toml")
            continue
        (tmp_path / "dicetower.toml").write_text(block, encoding="utf-8")
        assert cli.main(["config", "check", "--config", str(tmp_path / "dicetower.toml")]) == 0


def test_the_shipped_settings_give_the_true_limit_of_a_name():
    shipped = text(ROOT / "firmware/dicetower/settings/dicetower.toml")
    assert re.findall(r"^name = .*up to (\d+)", shipped, re.M) == [str(LONGEST_NAME)]


def test_the_buttons_that_the_simulator_names_as_it_starts_are_on_its_page():
    (advice,) = re.findall(r'print\("(For a party.*)"\)', text(Path(sim.__file__)))
    page = text(ROOT / "host/dicetower_host/sim/web/static/index.html")
    buttons = re.findall("'(.*?)'", advice)
    assert buttons
    assert all(f"<span data-words>{button}</span>" in page for button in buttons)


def test_the_manual_stays_short():
    assert sum(len(text(page).split()) for page in MANUAL) < 20_000


def test_the_changelog_opens_with_this_release():
    assert re.findall(r"^## (.*)", text(ROOT / "CHANGELOG.md"), re.M)[0] == __version__


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    reached = set()
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text(page)):
            path, _, heading = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            assert target.exists(), (name(page), link)
            if heading:
                titles = re.findall(r"^#+ (.*)", text(target), re.M)
                slugs = [
                    re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles
                ]
                assert heading in slugs, (name(page), link)
            reached |= {target} if page.parent == ROOT else set()
    assert reached >= set(MANUAL)


def test_every_source_path_that_is_named_exists():
    homes = [ROOT, ROOT / "firmware/dicetower", ROOT / "host/dicetower_host"]
    folders = "|".join({path.name for home in homes[1:] for path in home.iterdir()})
    pattern = rf"`((?:firmware|host|tests|{folders})/[\w./-]*|[\w/]+/\w+\.py)`"
    named = {(name(page), path) for page in PAGES for path in re.findall(pattern, text(page))}
    named = {(page, path) for page, path in named if not page.startswith("hardware/")}
    assert len(named) > 30
    assert not [each for each in named if not any((home / each[1]).exists() for home in homes)]


def test_the_readmes_prices_are_the_parts_lists():
    prices = re.findall(r"US\$\d+", text(ROOT / "hardware/made/parts.md"))
    assert set(re.findall(r"US\$\d+", text(ROOT / "README.md"))) >= set(prices) != set()
