from tests.chaos import WEIGHTS, Chaos


def test_twelve_hours_at_which_everything_goes_wrong(tmp_path, monkeypatch):
    chaos = Chaos(tmp_path, 1, monkeypatch)
    early, late = chaos.party(hours=2), chaos.party(hours=10)
    games = chaos.games_kept()
    print(f"{games} games kept; {early} blocks of memory, then {late}; {dict(chaos.done)}")
    assert late < 1.03 * early
    assert games > 50
    assert chaos.done.keys() == WEIGHTS.keys()
