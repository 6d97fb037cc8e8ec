"""What a run finds: for each check, what it proved, what it could not, and what is to blame."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from dicetower.console.views import TOWER


def place(screen: int) -> str:
    return "the tower" if screen == TOWER else f"seat {screen}"


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count} {thing if count == 1 else things or thing + 's'}"


class Verdict(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_CHECKED = "not checked"
    LINK_ERROR = "link error"


class Blame(NamedTuple):
    seat: int  # or TOWER
    part: str
    symptom: str
    cure: str

    def __str__(self) -> str:
        return f"{place(self.seat)}, {self.part}: {self.symptom}\n  {self.cure}"


@dataclass
class Finding:
    check: str
    proved: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    blames: list[Blame] = field(default_factory=list)
    link_error: str = ""
    seconds: float = 0

    @property
    def verdict(self) -> Verdict:
        if self.blames:
            return Verdict.FAILED
        if self.link_error:
            return Verdict.LINK_ERROR
        return Verdict.PASSED if self.proved else Verdict.NOT_CHECKED

    @property
    def notes(self) -> list[str]:
        return [*self.proved, *(f"not checked: {why}" for why in self.unchecked)]


class Screenshots(NamedTuple):
    title: str
    frames: dict[int, bytes]


@dataclass
class Report:
    rig: str
    seats: list[int]
    console: str = ""
    findings: list[Finding] = field(default_factory=list)
    screenshots: list[Screenshots] = field(default_factory=list)
    timings: dict[str, dict[str, float]] = field(default_factory=dict)
    retries: int = 0
    damaged_lines: int = 0

    @property
    def blames(self) -> list[Blame]:
        return [blame for finding in self.findings for blame in finding.blames]

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict is verdict for finding in self.findings)

    @property
    def tally(self) -> str:
        errors = counted(self.count(Verdict.LINK_ERROR), "link error")
        verdicts = (f"{self.count(v)} {v}" for v in Verdict if v is not Verdict.LINK_ERROR)
        return f"Checks: {', '.join(verdicts)}, {errors}."

    @property
    def line_quality(self) -> str:
        damaged = counted(self.damaged_lines, "damaged line")
        return f"Link: {damaged}, {counted(self.retries, 'request')} sent again."
