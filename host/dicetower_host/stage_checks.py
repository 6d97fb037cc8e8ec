"""The part of `check_game` that is about the TV's stage. A game that has none passes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_type_hints

import msgspec

from dicetower.kit.drawing.font import LARGE, SMALL
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.stage import HEIGHT, SAFE, Box, Stage
from dicetower.kit.stage.stage import Size
from dicetower.kit.stage.things import MOST_THINGS, Look, Move, Part, Thing, check_look
from dicetower_host.failures import failing_as

CAPITAL_ROWS = {SMALL: 7, LARGE: 14}
LEAST_TEXT_HEIGHT = HEIGHT // 30


def text_box(thing: Thing) -> Box:
    """Return where the capitals of a text lie, once it has come to its place."""
    look = thing.look
    size = Size(SMALL if look.kind == "text" else LARGE, look.scale)
    width, height = size.width_of(look.name), CAPITAL_ROWS[size.font] * size.scale
    return Box(thing.x - width // 2, thing.y - height // 2, width, height)


def _type_error(value: object, kind: Any) -> Exception | None:
    try:
        msgspec.json.decode(msgspec.json.encode(value), type=kind)
    except (TypeError, msgspec.ValidationError) as error:
        return error
    return None


def _wrong_fields(record: Look | Move | Thing) -> Iterator[str]:
    for name, kind in get_type_hints(type(record)).items():
        if isinstance(value := getattr(record, name), Look | Move):
            yield from _wrong_fields(value)
        elif error := _type_error(value, kind):
            yield f"`{name}` is {value!r}. {error}"


def stage_faults(stage: Stage) -> Iterator[str]:
    """Yield whatever would not reach the TV, or could not be read there."""
    for text in stage.overflows:
        yield f"“{text}” does not fit: shorten it, or give it more width"
    things = [thing for part in stage.parts for thing in part]
    if error := _type_error(things, Part):
        for thing in things:
            what = f"{thing.look.kind} {thing.look.name}".strip()
            for fault in _wrong_fields(thing):
                yield f"a value is of the wrong type in the {what}: {fault}"
        yield f"a value is of the wrong type: {error}"
        return
    if len(things) > MOST_THINGS:
        yield f"there are {len(things)} things: draw at most {MOST_THINGS}"
    for thing in things:
        check_look(thing.look)
        kind, name = thing.look[:2]
        if kind == "sprite" and not Path(name).is_file():
            yield f"there is no file {name}: name it with `Path(__file__).with_name`"
        if kind in ("text", "headline"):
            box = text_box(thing)
            if box.height < LEAST_TEXT_HEIGHT:
                yield f"“{name}” is too small to read from a sofa"
            if not SAFE.holds(box):
                yield f"“{name}” is outside `SAFE`, where a TV may cut it off: move it in"


def check_stage(subject: object, like: Stage, place: str) -> None:
    """Stage a play or a view in each language, with the time and the players of `like`."""
    for language in LANGUAGES:
        stage = Stage(language, like.ms, like.began, like.players, like.on_tv, like.count)
        with failing_as(f"The stage of {place} is faulty in {language}"):
            stage.show(subject)
            faults = list(stage_faults(stage))  # This is when each `stage.part` is drawn.
        for fault in faults:
            raise AssertionError(f"On the stage of {place}, in {language}, {fault}.")
