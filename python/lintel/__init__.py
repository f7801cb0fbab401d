"""Generate, prove, run and export dungeons that cannot strand the player.

>>> import lintel
>>> lintel.read("#@.a.A.!#").check().verdict
'proven'
"""

import json
import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ._native import Handle, library, options, take
from ._play import Door, Event, Hint, Progress, Result, Side, door_of, hint_of, result_of
from ._results import ChangedSquare, Diagnostic, Export, Fix, LintelError, MappingDraft, Report, Step, Verdict, records

__all__ = [
    "ChangedSquare",
    "Diagnostic",
    "Door",
    "Dungeon",
    "Event",
    "Export",
    "Fix",
    "Game",
    "Hint",
    "LintelError",
    "MappingDraft",
    "Progress",
    "Report",
    "Result",
    "Side",
    "Step",
    "Verdict",
    "check",
    "draft_mapping",
    "generate",
    "open",
    "read",
    "resume",
]
__version__: str = library.lintel_version().decode()


class Game:
    """One play of a dungeon, from `Dungeon.play` or `resume`. Separate games may run on separate threads."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._lock = threading.Lock()

    def move_to(self, x: int, y: int) -> Result:
        """Puts the party on a square of its floor. A move to a neighbour obeys the rules of a step."""
        return result_of(self.send({"command_type": "set_square", "x": x, "y": y}))

    def use(self) -> Result:
        """Takes, throws or uses the thing on the party's square, or takes its stairs."""
        return result_of(self.send({"command_type": "use"}))

    def open_door(self, side: Side) -> Result:
        """With any key that the door needs."""
        return result_of(self.send({"command_type": "open_door", "direction": side}))

    def complete(self, id: str) -> Result:
        """Settles a monster as beaten, or a puzzle as solved."""
        return result_of(self.send({"command_type": "complete", "id": id}))

    def advance(self, milliseconds: int) -> Result:
        """Lets game time pass, in which doors move and timers run."""
        return result_of(self.send({"command_type": "advance_time", "n": milliseconds, "unit": "millisecond"}))

    def doors(self) -> list[Door]:
        """Those of the party's floor."""
        return [door_of(door) for door in self._state()["doors"]]

    def progress(self) -> Progress:
        """For your own saves, and for the option `progress`."""
        if (written := self._state()["progress"]) is None:
            raise LintelError("This dungeon is played by its own format's rules, so it has no progress.")
        return Progress.from_json(written)

    def hint(self) -> Hint:
        return hint_of(self.send({"command_type": "get_hint"})["hint"])

    def _state(self) -> Any:
        return self.send({"command_type": "get_state", "scope": "floor"})["state"]

    def send(self, command: Mapping[str, Any]) -> dict[str, Any]:
        """Gives any command's result, as `lintel run` does. A bad command is answered, not raised."""
        with self._lock:
            result: dict[str, Any] = take(
                library.lintel_game_send(self._handle, json.dumps(dict(command)).encode())
            ).json()
        return result

    def save(self) -> str:
        """All that `resume` needs, the dungeon included."""
        with self._lock:
            return take(library.lintel_game_save(self._handle)).text


class Dungeon:
    """A dungeon from `generate`, `open` or `read`. It never changes, so threads may share it."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self.seed: str | None = handle.answer.json().get("seed")
        """The seed that `generate` used."""
        self.warnings = records(Diagnostic, handle.answer.json().get("warnings", []))
        """Of the cards that `generate` could not use."""

    def check(
        self,
        *,
        have: Sequence[str] = (),
        budget: int | None = None,
        require: Sequence[str] = (),
        progress: Progress | Mapping[str, Any] | None = None,
    ) -> Report:
        """Checks the rules and tries the proof.

        `have` names what the party brings, and `require` the things that it must never lose. `budget` is in states.
        With `progress`, the report is about play from there.
        """
        asked = options(have=have, budget=budget, require=require, progress=_written(progress))
        report = take(library.lintel_dungeon_check(self._handle, asked)).json()
        return Report(
            verdict=report["verdict"],
            diagnostics=records(Diagnostic, report["diagnostics"]),
            walkthrough=records(Step, report["walkthrough"]),
            counterexample=records(Step, report["counterexample"]),
            assumes=report["assumes"],
            states=report["stats"]["states"],
            text=report["text"],
        )

    def fix(self, *, have: Sequence[str] = (), budget: int | None = None, require: Sequence[str] = ()) -> list[Fix]:
        """Up to three small edits that make it proven, best first. No file is changed. The options are `check`'s."""
        answer = take(library.lintel_dungeon_fix(self._handle, options(have=have, budget=budget, require=require)))
        return [
            Fix(each["text"], each["sheet"], each["diff"], records(ChangedSquare, each["squares"]))
            for each in answer.json()["fixes"]
        ]

    def export(
        self,
        format: str,
        *,
        name: str | None = None,
        floor: int | None = None,
        player: bool = False,
        solution: bool = False,
        battle_map: bool = False,
        paper: str | None = None,
        rules: str | None = None,
        level: int | None = None,
        party: int | None = None,
        one_page: bool = False,
        room: int | None = None,
        hide: Sequence[str] = (),
        tileset: str | None = None,
        tileset_path: str | None = None,
    ) -> Export:
        """As `lintel export --to FORMAT`. The files are named after `name`, and are not written.

        `rules` is "bx", "5e", or the text of a system's file. `tileset` is the text of a .tsx or .tsj file to paint a
        Tiled map with, and `tileset_path` is the path by which the map finds that file.
        """
        chosen = options(
            name=name,
            floor=floor,
            player=player,
            solution=solution,
            battle_map=battle_map,
            paper=paper,
            rules=rules,
            level=level,
            party=party,
            one_page=one_page,
            room=room,
            hide=hide,
            tileset=tileset,
            tileset_path=tileset_path,
        )
        answer = take(library.lintel_dungeon_export(self._handle, format.encode(), chosen))
        return Export(answer.files, records(Diagnostic, answer.json()["diagnostics"]))

    def play(
        self,
        *,
        seed: int | str | None = None,
        party: str | None = None,
        progress: Progress | Mapping[str, Any] | None = None,
        logic_only: bool = False,
    ) -> Game:
        """Starts a game, or goes on from `progress`. `seed` is for its dice, and `party` is the text of a party file.

        With `logic_only`, nothing harms the party and monsters do nothing.
        """
        chosen = options(seed=_seed_text(seed), party=party, progress=_written(progress), logic_only=logic_only)
        return Game(Handle("game", "start", self._handle, chosen))


def generate(
    seed: int | str | None = None,
    *,
    floors: int | None = None,
    size: str | None = None,
    layout: str | None = None,
    theme: str | None = None,
    deck: str | os.PathLike[str] | None = None,
    set: Mapping[str, bool | float | str] | None = None,
    without: Sequence[str] = (),
    have: Sequence[str] = (),
    base: str | None = None,
    reroll: str | None = None,
    mission: bool = False,
    mapping: str | None = None,
) -> Dungeon:
    """Deals a proven dungeon, as `lintel generate` does. `base` is the text of a sheet to stock (`--from`).

    With `reroll`, only that room of `base` is dealt again: its id, its name, or its floor and number as in "2:7".
    A `base` that is a graph sheet or DOT is laid out. With `mission`, the result is the dungeon's mission, as a graph.
    `mapping` is the text of a mapping file, for `base` and for the dungeon's exports.
    """
    chosen = options(
        seed=_seed_text(seed),
        floors=floors,
        size=size,
        layout=layout,
        theme=theme,
        deck=None if deck is None else os.fspath(deck),
        set=[f"{key}={value}" for key, value in (set or {}).items()],
        without=without,
        have=have,
        base=base,
        reroll=reroll,
        mission=mission,
        mapping=mapping,
    )
    return Dungeon(Handle("dungeon", "generate", chosen))


def read(content: str | bytes, *, mapping: str | None = None) -> Dungeon:
    """Reads any format, which is told from the content. `mapping` is the text of a mapping file."""
    data = _bytes_of(content)
    return Dungeon(Handle("dungeon", "read", data, len(data), options(mapping=mapping)))


def open(path: str | os.PathLike[str], *, mapping: str | None = None) -> Dungeon:
    """The same from a file, with the tilesets and levels that it names, and by default its `lintel.toml`."""
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("embedded null byte")
    return Dungeon(Handle("dungeon", "open", name, options(mapping=mapping)))


def check(
    path: str | os.PathLike[str],
    *,
    have: Sequence[str] = (),
    budget: int | None = None,
    require: Sequence[str] = (),
    progress: Progress | Mapping[str, Any] | None = None,
    mapping: str | None = None,
) -> Report:
    """Opens and checks a file in one call."""
    return open(path, mapping=mapping).check(have=have, budget=budget, require=require, progress=progress)


def draft_mapping(*paths: str | os.PathLike[str]) -> MappingDraft:
    """Drafts the mapping for some maps of Tiled's or projects of LDtk's, as `lintel mapping` does."""
    asked = options(paths=[os.fspath(path) for path in paths])
    return MappingDraft(**take(library.lintel_mapping_draft(asked)).json())


def resume(save: str | bytes) -> Game:
    """Goes on with a saved game."""
    data = _bytes_of(save)
    return Game(Handle("game", "load", data, len(data)))


def _bytes_of(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _written(progress: Progress | Mapping[str, Any] | None) -> dict[str, Any] | None:
    if isinstance(progress, Progress):
        return asdict(progress)
    return None if progress is None else dict(progress)


def _seed_text(seed: int | str | None) -> str | None:
    return None if seed is None else str(seed)
