"""`dicetower-sim play FOLDER`: checks a game that is not installed, and plays it against bots."""

import os
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from importlib.metadata import EntryPoint
from pathlib import Path
from tempfile import TemporaryDirectory

from dicetower.kit import catalogue
from dicetower.kit.errors import Problem
from dicetower.kit.game import Game
from dicetower_host.failures import explained
from dicetower_host.testing import check_game

_MEND = "Mend that, and run this again."


def play(folder: Path, flags: Sequence[str]) -> int:
    """The console finds its games as it is imported, so it runs in a process of its own."""
    package, entry = _entry_point(folder / "pyproject.toml")
    home = (folder / "src" if (folder / "src").is_dir() else folder).resolve()
    game = _load(entry, home)
    try:
        if not game.is_open:
            check_game(game, games=0)
    except AssertionError as failure:
        if failure.__cause__:
            raise Problem(str(failure), _MEND) from failure
        print(f"It can be played, but fails check_game. {failure}", file=sys.stderr, flush=True)
    with TemporaryDirectory(prefix="dicetower-play-") as temporary:
        # This is what `pip install -e` would leave. It hides an installed package of the same name.
        (info := Path(temporary, f"{package.replace('-', '_')}-0.dist-info")).mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 0\n", encoding="utf-8")
        points = f"[{entry.group}]\n{entry.name} = {entry.value}\n"
        (info / "entry_points.txt").write_text(points, encoding="utf-8")
        paths = filter(None, (temporary, str(home), os.environ.get("PYTHONPATH")))
        command = [sys.executable, "-P", "-m", "dicetower_host.sim", "--data-dir", temporary]
        command += [*flags, *(() if game.is_open else ("--game", game.id))]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        with subprocess.Popen(command, env=environment) as simulator:
            try:
                return simulator.wait()
            except KeyboardInterrupt:
                simulator.terminate()
                simulator.wait()
                return 0


def _entry_point(path: Path) -> tuple[str, EntryPoint]:
    cure = "Give the folder of a game, such as a copy of docs/example-dice-game."
    try:
        project = tomllib.loads(path.read_text(encoding="utf-8"))["project"]
        name, value = next(iter(project["entry-points"][catalogue.ENTRY_POINTS].items()))
        return str(project["name"]), EntryPoint(name, value, catalogue.ENTRY_POINTS)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.", cure) from error
    except ValueError as error:
        raise Problem(f"Cannot read {path}: {error}.", _MEND) from error
    except (KeyError, TypeError, AttributeError, StopIteration) as error:
        table = f'[project.entry-points."{catalogue.ENTRY_POINTS}"]'
        raise Problem(f"{path} needs a name, and a game under {table}.", cure) from error


def _load(entry: EntryPoint, home: Path) -> Game:
    sys.path.insert(0, str(home))
    try:
        top = entry.module.partition(".")[0]
        if not ((home / f"{top}.py").is_file() or (home / top).is_dir()):
            cure = "If you have renamed the file, rename it in pyproject.toml too."
            raise Problem(f"pyproject.toml names {entry.value}, but {home} has no {top}.py.", cure)
        if top in sys.stdlib_module_names:
            raise Problem(f"Python has a module called {top} too.", "Rename yours.")
        for name in [name for name in sys.modules if name.partition(".")[0] == top]:
            del sys.modules[name]  # An installed copy must not stand in for this one.
        game: Game = entry.load()
        others = [each.game for each in catalogue.plug_ins() if each.module != entry.module]
        ours = [each for each in catalogue.installed() if not catalogue.is_plug_in(each)]
        catalogue.check_description(game, [*ours, *others])
    except Problem:
        raise
    except Exception as error:
        raise Problem(f"{entry.value} cannot be loaded. {explained(error)}", _MEND) from error
    return game
