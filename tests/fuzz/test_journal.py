import json

from hypothesis import given
from hypothesis import strategies as st

from dicetower.system.report import last_reason, wording
from tests.fuzz.damage import examples, scratch, spoil

ENTRIES = [
    {"_SYSTEMD_INVOCATION_ID": "a", "MESSAGE": list("Zoé's cause".encode())},
    {"_SYSTEMD_INVOCATION_ID": "a", "MESSAGE": "Run `sudo reboot`."},
    {"INVOCATION_ID": "a", "EXIT_STATUS": "2"},
    {"INVOCATION_ID": "a", "UNIT_RESULT": "exit-code"},
]


@examples(100)
@given(st.randoms(use_true_random=True), st.booleans())
def test_any_journal_gives_a_report_with_a_cure(random, is_torn):
    entries = [spoil(entry, random) if random.random() < 0.5 else entry for entry in ENTRIES]
    journal = "\n".join(map(json.dumps, entries))
    if is_torn:
        journal = scratch(journal.encode(), random).decode(errors="replace")
    assert "WHAT TO DO" in wording(last_reason(journal), "", journal)
