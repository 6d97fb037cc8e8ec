"""How a party likes to play."""

from dataclasses import dataclass

from dicetower.console.pace import Pace
from dicetower.rules import Length, Seat


@dataclass(frozen=True, slots=True)
class Options:
    length: Length = Length.STANDARD
    tumble_seconds: float = 0.4
    miss_lock_seconds: float = 1.5
    bot_level: str = "steady"
    language: str = "en"
    sound: bool = True
    brightness: int = 4  # 1 to 5

    def pace(self, seats: tuple[Seat, ...]) -> Pace:
        tumble_ms = dict.fromkeys(seats, round(self.tumble_seconds * 1000))
        return Pace(tumble_ms, round(self.miss_lock_seconds * 1000))
