"""A progress, and what a game answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Side = Literal["north", "east", "south", "west"]
Square = tuple[int, int, int]
"""The floor, from 1, and then x and y, from 0."""
Edge = tuple[int, int, int, Side]
StateValue = bool | int | str


@dataclass
class Progress:
    """What your own game keeps of a play. Whatever is left out is as it starts.

    `dataclasses.asdict` gives it as JSON can hold it, and `Progress.from_json` takes that back.
    """

    at: str | Square | None = None
    """The party's square, or the id of a thing or of a graph's area."""
    done: list[str | Square | Edge] = field(default_factory=list)
    """What is taken, thrown, used or beaten, the `once` triggers that have fired, and the doors that are unlocked."""
    values: dict[str, StateValue] = field(default_factory=dict)
    """The `[state]`."""
    crates: list[Square] | None = None
    respawn_at: str | Square | None = None
    """The last rest station."""
    held_breath: bool = False
    """The party has crossed smoke on one breath, and may do so again."""

    @classmethod
    def from_json(cls, written: Mapping[str, Any]) -> "Progress":
        """Raises `TypeError` for a field that a progress does not have."""
        progress = cls(**written)
        progress.at, progress.respawn_at = _spot(progress.at), _spot(progress.respawn_at)
        progress.done = [_spot(each) for each in progress.done]
        progress.crates = None if progress.crates is None else [_spot(each) for each in progress.crates]
        return progress


def _spot(written: Any) -> Any:
    return tuple(written) if isinstance(written, list) else written


@dataclass(frozen=True)
class Event:
    """Something that has happened in a game."""

    code: str
    """Stable, such as "exploration.door.opened"."""
    time_ms: int
    text: str | None
    """For the player."""
    id: str | None
    """Of the thing that it is about, if that has one."""
    fields: dict[str, Any]
    """All of it, as `lintel run` prints it."""


@dataclass(frozen=True)
class Result:
    """What came of a command. It is true if the command was accepted; otherwise nothing has changed."""

    accepted: bool
    events: list[Event]
    code: str | None = None
    """Why not, such as "exploration.door.locked"."""
    text: str | None = None
    """The same, for the player."""

    def __bool__(self) -> bool:
        return self.accepted


def result_of(answer: Mapping[str, Any]) -> Result:
    events = [Event(each["code"], each["time_ms"], each.get("text"), each.get("id"), each) for each in answer["events"]]
    cause: Mapping[str, Any] = answer.get("error") or next(iter(answer["rejections"]), {})
    return Result(answer["accepted"], events, cause.get("code"), cause.get("text") or cause.get("message"))


@dataclass(frozen=True)
class Hint:
    status: Literal["won", "winnable", "lost", "undecided"]
    text: str
    at: Square | None
    """Of the next step, if it is winnable."""
    id: str | None
    """Of the thing that the step is about, if that has one."""
    path: list[tuple[int, int]]
    """The squares that lead there, each as x and y."""


def hint_of(hint: Mapping[str, Any]) -> Hint:
    at = (hint["floor"], hint["x"], hint["y"]) if "x" in hint else None
    return Hint(hint["status"], hint["text"], at, hint.get("id"), [(x, y) for x, y in hint.get("path", [])])


@dataclass(frozen=True)
class Door:
    id: str | None
    at: Square
    side: Side | None
    """For one on an edge."""
    passable: bool
    """It is open, and out of the way."""


def door_of(door: Mapping[str, Any]) -> Door:
    return Door(door["id"], (door["floor"], door["x"], door["y"]), door["side"], door["passable"])
