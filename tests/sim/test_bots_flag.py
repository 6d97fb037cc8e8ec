"""`--bots`, on a console that has been used before."""

from dicetower.console.commands import MovePad
from dicetower.console.inputs import PadArrived
from dicetower.console.saved import Moment
from dicetower.console.views import PadOffer
from dicetower_host.sim.board.board import SimBoard
from dicetower_host.sim_cli import main
from tests.evening import Evening


def started_with_bots(bots, folder, monkeypatch):
    found = []

    def serve(live, *_, **__):
        live.submit(lambda: live.table.run(0.2)).result()
        found.append(live.submit(lambda: live.table.console).result())

    monkeypatch.setattr("dicetower_host.sim.web.serve", serve)
    assert main(["--bots", bots, "--data-dir", str(folder)]) == 0
    return found[0]


def test_a_saved_game_is_still_offered(tmp_path, monkeypatch):
    table = Evening(data_folder=tmp_path)
    table.start()
    table.power_off()
    assert isinstance(started_with_bots("easy", tmp_path, monkeypatch).view(1), PadOffer)


def test_no_bot_takes_the_seat_of_a_phone_that_is_kept(tmp_path, monkeypatch, capsys):
    # One date for the virtual clock and the real one, so that it is still the same evening.
    monkeypatch.setattr(SimBoard, "_wall_clock", lambda board: Moment(utc=1e9))
    table = Evening(data_folder=tmp_path)
    table.tell(PadArrived("phone 1"))
    table.tell(MovePad("phone 1", 6))
    table.power_off()
    for _ in range(2):
        console = started_with_bots("easy,quick", tmp_path, monkeypatch)
        assert console.seated == {4: "easy", 5: "quick"}
        assert console.snapshot.seats[5].pad == "phone 1"
    started_with_bots("easy," * 6, tmp_path, monkeypatch)
    assert "Only 5 of the bots" in capsys.readouterr().err


def test_eleven_bots_leave_the_first_seat_to_a_person(tmp_path, monkeypatch):
    assert sorted(started_with_bots("easy," * 11, tmp_path, monkeypatch).seated) == [*range(2, 13)]
