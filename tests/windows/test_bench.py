"""The bench tester's command, on Python for Windows."""

from xml.etree import ElementTree

from dicetower_host.hil.suite import CHECKS

REPORTS = ["--html", "banc d'Łucja.html", "--junit", "résultats.xml"]


def test_a_simulated_console_passes_and_both_reports_say_so(laptop):
    assert f"{len(CHECKS)} passed, 0 failed" in laptop.run(
        "dicetower-hil", "run", "--sim", *REPORTS
    )
    assert "This console is good" in (laptop.folder / REPORTS[1]).read_text("utf-8")
    report = ElementTree.parse(laptop.folder / REPORTS[3])
    assert [case.get("name") for case in report.iter("testcase")] == list(CHECKS)
    assert not [*report.iter("failure"), *report.iter("error"), *report.iter("skipped")]


def test_ctrl_c_stops_a_run_and_its_simulated_console_quietly(laptop):
    with laptop.in_a_terminal("dicetower-hil", "run", "--sim", "--soak", "60", *REPORTS) as run:
        run.wait_for("passed")
        run.press_ctrl_c()
        assert run.status() == 130, run.text
    assert "Traceback" not in run.text
    assert "incomplete" in (laptop.folder / REPORTS[1]).read_text("utf-8")
