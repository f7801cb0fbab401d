"""Families of level that are safe at every size, each as a sheet and as a model for Rumur.

A model has one place for each room, as the prover's network has. Its `liveness` property says that a win can be reached
from every state.
"""

from collections.abc import Callable
from typing import NamedTuple


class Level(NamedTuple):
    sheet: str
    model: str


def floor(rows: list[str], things: list[str]) -> str:
    """A map is ragged here, and filled out with rock."""
    width = max(map(len, rows))
    grid = "".join(row.ljust(width, "#") + "\n" for row in rows)
    return f"[[floor]]\nmap = '''\n{grid}'''\nthing = [\n{''.join(things)}]\n"


def thing(x: int, y: int, piece: str, **fields: object) -> str:
    more = "".join(f", {name} = {value!r}" for name, value in fields.items())
    return f"  {{ at = [{x}, {y}], piece = '{piece}'{more} }},\n"


def hall(count: int, depth: int, first: str = "@", last: str = "!") -> list[str]:
    """A corridor, with a side passage at each odd x."""
    return [first + "." * (2 * count + 2) + last] + ["#." * count] * depth


def model(count: int, places: int, flags: list[str], rules: list[tuple[str, str]], wins: str) -> str:
    """Each rule is a guard and an effect, for each `i`. The party starts at place 0."""
    return (
        f"type Index: 0..{count - 1};\nvar at: 0..{places};\nwon: boolean;\n"
        + "".join(f"{flag}: array [Index] of boolean;\n" for flag in flags)
        + "startstate begin at := 0; won := false; "
        + f"for i: Index do {' '.join(f'{flag}[i] := false;' for flag in flags)} end; end;\n"
        + "ruleset i: Index do\n"
        + "".join(f"rule !won & {guard} ==> begin {effect}; end;\n" for guard, effect in rules)
        + f"end;\nrule !won & {wins} ==> begin won := true; end;\n"
        + 'liveness "a win can be reached" won;\n'
    )


def arenas(count: int) -> Level:
    """Beating each optional monster shuts the way in, and opens the way out."""
    things = []
    for i in range(count):
        x = 2 * i + 1
        things += [thing(x, 1, "door", shut_by=f"m{i}"), thing(x, 3, "monster", kind="goblin", id=f"m{i}")]
        things += [thing(x, 4, "door", needs=f"m{i}"), thing(x, 5, "chute", to=[1, 0, 0])]
    rules = [("at = 0 & !beaten[i]", "at := i + 1"), ("at = i + 1", "at := 0"), ("at = i + 1", "beaten[i] := true")]
    return Level(floor(hall(count, 5), things), model(count, count, ["beaten"], rules, "at = 0"))


def idols(count: int) -> Level:
    """Taking each idol shuts the way in, and a lever opens the way out. The goal needs them all."""
    things = [thing(2 * count + 2, 0, "door", needs_all=[f"k{i}" for i in range(count)])]
    for i in range(count):
        x = 2 * i + 1
        things += [thing(x, 1, "door", shut_by=f"k{i}"), thing(x, 2, "key", id=f"k{i}")]
        things += [thing(x, 3, "lever", id=f"l{i}"), thing(x, 4, "door", opened_by=f"l{i}")]
        things += [thing(x, 5, "chute", to=[1, 0, 0])]
    rules = [("at = 0 & !taken[i]", "at := i + 1"), ("at = i + 1 & (!taken[i] | thrown[i])", "at := 0")]
    rules += [("at = i + 1", "taken[i] := true"), ("at = i + 1", "thrown[i] := true")]
    wins = "at = 0 & forall j: Index do taken[j] end"
    return Level(floor(hall(count, 5), things), model(count, count, ["taken", "thrown"], rules, wins))


def toggle_gates(count: int) -> Level:
    """Pairs of gates in a row. A lever in the first hall shuts one of each pair, and opens the other."""
    rows = ["@" + "." * (2 * count + 1) + ".." * count + "!", "#." * count + "#." + "#." * count]
    rows += ["#" * (2 * count + 1) + "." + ".." * count]
    things = []
    for i in range(count):
        x = 2 * count + 2 + 2 * i
        things += [thing(2 * i + 1, 1, "lever", id=f"l{i}")]
        things += [thing(x, 0, "door", shut_by=f"l{i}"), thing(x, 2, "door", opened_by=f"l{i}")]
    rules = [("at = 0", "thrown[i] := true"), ("at = i", "at := i + 1"), ("at = i + 1", "at := i")]
    return Level(floor(rows, things), model(count, count, ["thrown"], rules, f"at = {count}"))


def optional_keys(count: int) -> Level:
    """Keys, a drop, and the treasure rooms that they open."""
    keys = [thing(2 * i + 1, 1, "key", id=f"k{i}") for i in range(count)]
    doors = [thing(2 * i + 1, 1, "door", needs=f"k{i}") for i in range(count)]
    sheet = floor(hall(count, 1, last="."), [*keys, thing(2 * count + 3, 0, "chute", to=[2, 0, 0])])
    sheet += floor([*hall(count, 1, first="."), "#$" * count], doors)
    rules = [("at = 0", "taken[i] := true"), ("at = 0", "at := 1")]
    rules += [("at = 1 & taken[i]", "at := i + 2"), ("at = i + 2", "at := 1")]
    return Level(sheet, model(count, count + 1, ["taken"], rules, "at = 1"))


FAMILIES: dict[str, Callable[[int], Level]] = {
    each.__name__: each for each in (arenas, idols, toggle_gates, optional_keys)
}
