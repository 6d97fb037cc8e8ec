"""The moments at which the tests pull the plug."""

from dicetower.firstboot import layout
from tests.pi.machine import power_on

BOOT, RELEASE, SETUP = "/boot/firmware", "/opt/dicetower-releases/*", "/var/lib/dicetower-setup"
# Each is a shell condition that becomes true as a step begins, and stays true.
FIRST_BOOT = {
    "the status is written": f"[ -e {BOOT}/{layout.STATUS} ]",
    "the wheels are unpacked": f"[ -e {RELEASE}/lib/*/site-packages/dicetower ]",
    "bytecode is written": f"[ -e {RELEASE}/lib/*/site-packages/dicetower/console/__pycache__ ]",
    "the release is marked complete": f"[ -e {RELEASE}/complete* ]",
    "the link is switched": "[ -L /opt/dicetower.new -o -L /opt/dicetower ]",
    "config.txt is edited": f"[ -e {BOOT}/config.txt.before-dicetower ]",
    "cmdline.txt is edited": f"[[ $(<{BOOT}/cmdline.txt) = *spi_bcm2835* ]]",
    "the units are written": "[ -e /etc/systemd/system/dicetower.service ]",
    "the hook is taken out": f"[[ $(<{BOOT}/cmdline.txt) != *first-boot.sh* ]]",
    "the release is accepted": f"[[ $(<{SETUP}/trial.json) != *waiting* ]]",
}

CALLED_SAVED = "the game is called saved"
SAVING_A_ROUND, SAVING_THE_SCORE = "the first round is being saved", "the score is being saved"
MAY_BE_SAVED = ("the last race has stopped", SAVING_THE_SCORE, "the winner is shown")
EARLIER = (
    "players have joined",
    "the game has begun",
    "dice are in the air",
    "the first race has stopped",
    SAVING_A_ROUND,
    "the second round has begun",
)
# The journal can come and go unseen. The cut is then made after 30 s.
IS_SAVING = "[ -e /var/lib/dicetower/dicetower.db-journal -o $SECONDS -ge 30 ]"


def _wait_for(pi, condition):
    """The guest looks every 10 ms, and starts no process to do so."""
    pi.run(f"exec 3<> <(:); until {condition}; do read -t 0.01 <&3; done 2>/dev/null; true")


def cut_the_first_boot(card, moment):
    with power_on(card, is_wired=False) as pi:
        _wait_for(pi, FIRST_BOOT[moment])
        pi.pull_the_plug()


def cut_a_game(pi, party, moment):
    assert moment in _game(party)  # This plays up to that moment.
    if moment in (SAVING_A_ROUND, SAVING_THE_SCORE):
        _wait_for(pi, IS_SAVING)
    pi.pull_the_plug()


def _game(party):
    """Play two rounds, and stop at each moment that has a name."""
    party.join()
    yield "players have joined"
    party.begin()
    yield "the game has begun"
    party.play_until("roll")
    yield "dice are in the air"
    party.play_until("stop")
    yield "the first race has stopped"
    yield SAVING_A_ROUND
    party.play_until("round")
    yield "the second round has begun"
    party.play_until("stop")
    yield "the last race has stopped"
    yield SAVING_THE_SCORE
    party.play_until("end")
    yield "the winner is shown"
    party.is_told_that_it_is_saved()
    yield CALLED_SAVED
