"""Writes a large graph sheet, as a randomizer would: items that gate the way, drops, health and ammunition.

usage: metroidvania.py [AREAS] > world.toml
"""

import random
import sys

ITEMS = 40
DROPS = 12
STATE = "[state]\nhealth = { start = 6, most = 6 }\nmissiles = { start = 0, most = 5 }\n"


def world(areas: int = 1000, seed: int = 1) -> str:
    """Zones in a tree. Each is locked by the item of an earlier one, and has a station at its door."""
    dice = random.Random(seed)
    size = areas // (ITEMS + 1)
    things: list[list[str]] = [[] for _ in range(areas)]
    passages: list[str] = []

    def join(one: int, other: int, *fields: str) -> None:
        passages.append("\n".join([f'[[passage]]\nfrom = "a{one}"\nto = "a{other}"', *fields]))

    for zone in range(ITEMS + 1):
        first = zone * size
        last = areas if zone == ITEMS else first + size
        things[first].append('{ piece = "control", name = "station", does = ["health = 6", "missiles = 5"] }')
        for area in range(first + 1, last):
            lock = ["door = { costs = { missiles = 1 } }"] if dice.random() < 0.03 else []
            join(dice.randrange(max(first, area - 4), area), area, *lock)
        prize = '"goal"' if zone == ITEMS else f'{{ piece = "tool", id = "item{zone}" }}'
        things[last - 1].append(prize)
        if zone > 0:
            heat = ["costs = { health = 2 }"] if zone % 3 == 0 else []
            join(dice.randrange(zone) * size, first, f'when = "item{zone - 1}"', *heat)
    things[0].append('"start"')
    for zone in dice.sample(range(1, ITEMS), DROPS):
        join(zone * size + dice.randrange(size), dice.randrange(zone) * size, "one_way = true")
    rooms = [f'[[area]]\nid = "a{area}"\nthings = [{", ".join(held)}]' for area, held in enumerate(things)]
    return "\n\n".join([STATE, *rooms, *passages]) + "\n"


if __name__ == "__main__":
    print(world(*map(int, sys.argv[1:])), end="")
