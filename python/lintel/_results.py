"""What the calls return and raise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

Verdict = Literal["proven", "softlock", "sequence_break", "unfinishable", "undecided", "invalid"]


@dataclass(frozen=True)
class Diagnostic:
    """A fault, or a remark. Floors, lines and columns count from 1; `x` and `y` from 0."""

    code: str
    severity: Literal["error", "warning", "note"]
    message: str
    advice: str | None = None
    floor: int | None = None
    x: int | None = None
    y: int | None = None
    file: str | None = None
    line: int | None = None
    column: int | None = None
    id: str | None = None
    """Of the thing on its square, if that has one."""
    editor: Mapping[str, Any] | None = field(default=None, hash=False)
    """Where Tiled or LDtk shows it: `x` and `y`, and the `level`, `layer` and `object` that it has."""


@dataclass(frozen=True)
class MappingDraft:
    """A mapping file. Each guess is marked in a comment, and each question is left to you."""

    text: str
    guesses: int
    questions: int


class LintelError(Exception):
    """A call could not be done."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


@dataclass(frozen=True)
class Step:
    """A step has a square, or in a mission graph a `room`."""

    text: str
    floor: int | None = None
    x: int | None = None
    y: int | None = None
    room: str | None = None
    id: str | None = None
    """Of the thing that it is about, if that has one."""
    editor: Mapping[str, Any] | None = field(default=None, hash=False)
    """As in a diagnostic."""


@dataclass(frozen=True)
class Report:
    """The outcome of a check. It is true only if the dungeon is proven, so `assert report, report.text` is a test."""

    verdict: Verdict
    diagnostics: list[Diagnostic]
    walkthrough: list[Step]
    counterexample: list[Step]
    assumes: list[str]
    states: int
    text: str
    """All of that for people, as `lintel check` prints it."""

    def __bool__(self) -> bool:
        return self.verdict == "proven"

    @property
    def can_be_won(self) -> bool:
        """Whether some play is known to win. From a progress, the first step of the walkthrough is then the hint."""
        return bool(self.walkthrough)


@dataclass(frozen=True)
class ChangedSquare:
    change: Literal["add", "remove", "change"]
    floor: int
    x: int
    y: int
    editor: Mapping[str, Any] | None = field(default=None, hash=False)
    """As in a diagnostic."""


@dataclass(frozen=True)
class Fix:
    """A small edit after which the dungeon is proven."""

    text: str
    sheet: str
    """The whole mended text. For another editor's file it is a new sheet, and `diff` is empty."""
    diff: str
    squares: list[ChangedSquare]


@dataclass(frozen=True)
class Export:
    files: dict[str, bytes]
    """By name, the main one first."""
    diagnostics: list[Diagnostic]
    """What the format could not hold."""

    @property
    def data(self) -> bytes:
        """The main file."""
        return next(iter(self.files.values()))

    @property
    def text(self) -> str:
        """The main file as text."""
        return self.data.decode()


Record = TypeVar("Record", ChangedSquare, Diagnostic, Step)


def records(kind: type[Record], items: Sequence[Mapping[str, Any]]) -> list[Record]:
    """Makes records of JSON objects."""
    names = [each.name for each in fields(kind)]
    return [kind(**{name: item[name] for name in names if name in item}) for item in items]
