"""A table with no firmware: it records every press, and shows whatever a test tells it to."""

from concurrent.futures import Future

from dicetower.console.commands import Pause, SeatBot
from dicetower.console.inputs import switch_name
from dicetower.console.snapshot import SeatState, Snapshot
from dicetower.kit.panels import Label, Panel
from dicetower.wiring.config import HardwareConfig
from dicetower_host.sim.live import Glass, TableState
from dicetower_host.sim.table import Table
from dicetower_host.sim.workbench import Workbench

DARK = Glass(bytes(1024), 207)
PANELS = (Panel("Take a seat"), *[Panel("Free", roll=Label("Join", is_next=True))] * 6)


class FakeTable:
    """Stands in for `LiveTable`. `received` lists what the pages asked of it. It has no room."""

    def __init__(self):
        self.state = TableState((DARK,) * 7, 0.0, "lobby", PANELS, Snapshot("lobby"))
        self.on_change = lambda: None
        self.received = []
        self.hardware = HardwareConfig()
        self.workbench = Workbench(Table())  # on a board whose clock stands still

    def submit(self, function):
        future = Future()
        future.set_result(function())
        return future

    def suggest_language(self, language):
        return self.submit(lambda: self.show(language=language))

    def move_switch(self, switch, is_down):
        name = switch_name(switch).replace(":", " ")
        self.received.append(f"{name} {'down' if is_down else 'up'}")

    def connect_room(self):
        raise ConnectionRefusedError

    def tell(self, command):
        match command:
            case SeatBot(seat, level):
                command = f"{seat} bot {level}"
            case Pause():
                command = "pause"
        self.received.append(command)

    def show(self, seats=None, names=None, **changes):
        """Change fields of the state or of its snapshot. `seats` has the occupants, by seat."""
        state, console = self.state, self.state.console
        seats = console.seated if seats is None else seats
        names = names or [seat.name for seat in console.seats]
        console = console._replace(
            seats=tuple(SeatState(seats.get(n), name) for n, name in enumerate(names, 1)),
            **{key: changes.pop(key) for key in [*changes] if key not in state._fields},
        )
        self.state = state._replace(console=console, **changes)
        self.on_change()

    def paint(self, screen, frame):
        glass = list(self.state.glass)
        glass[screen] = DARK._replace(frame=frame)
        self.show(glass=tuple(glass))
