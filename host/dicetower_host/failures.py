"""How a mistake in a game is told: where in the play it showed, and where in the code it is."""

import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

import dicetower
from dicetower.kit.views import View

_NOT_THE_GAMES = (
    "<",  # such as <frozen importlib._bootstrap>
    str(Path(dicetower.__file__).parent),
    str(Path(__file__).parent),
    sysconfig.get_path("stdlib"),
)


def require(is_true: object, complaint: str) -> None:
    __tracebackhide__ = True
    if not is_true:
        raise AssertionError(complaint)


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    __tracebackhide__ = True
    try:
        yield
    except Exception as error:
        if isinstance(error, AssertionError) and (error.__cause__ or not _source(error)):
            raise  # It is a check's own complaint.
        raise AssertionError(f"{what}. {explained(error)}") from error


def place(view: View, screen: int, ms: int) -> str:
    return f"{type(view).__name__} on {f'seat {screen}' if screen else 'the tower'} at {ms} ms"


def explained(error: BaseException) -> str:
    """Return an error, and then the last line of the game's own code that led to it."""
    return f"{type(error).__name__}: {getattr(error, 'msg', error)}{_source(error)}"


def _source(error: BaseException) -> str:
    lines = [(each.filename, each.lineno, each.line) for each in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "<", error.lineno, error.text))
    for file, number, text in reversed(lines):
        if not file.startswith(_NOT_THE_GAMES):
            return f'\n  File "{file}", line {number}\n    {(text or "").strip()}'
    return ""
