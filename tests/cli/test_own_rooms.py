"""Cards whose maps are in an editor's files, what exports say of cards, and dealing one room again."""

import json
import unittest
from typing import Any

from program import ProgramTest, json_lines

# No turn or mirror of these gives the same map, and each has rock round it that the card leaves out.
SHAPES = {
    "room:hook": ["########", "########", "#.....##", "#.#...##", "#......#", "##.....#", "##...###", "########"],
    "room:step": ["#######", "##....#", "##....#", "##..#.#", "###...#", "#######"],
}
DECK = 'cards = ["builtin:all", "*.toml"]\n'
MAPPING = '[tiles]\nStone = "rock"\nGrass = "floor"\n[entities]\nSpawn = { piece = "role", role = "monster" }\n'
Square = tuple[int, int]


def card(name: str, fields: str) -> str:
    return f'card = "room"\nname = "{name}"\nrequired = 4\n{fields}\n'


def tiled_map(rows: list[str], objects: str = "") -> str:
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    cells = ",".join("1" if glyph == "#" else "2" for row in rows for glyph in row)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../art/tiles.tsx"/>
 <layer name="Ground" {size}><data encoding="csv">{cells}</data></layer>
 <objectgroup name="Things">{objects}</objectgroup>
</map>"""


def tiled_object(kind: str, x: int, y: int) -> str:
    return f'<object id="{x * 9 + y}" type="{kind}" x="{x * 16}" y="{y * 16}" width="16" height="16"/>'


def open_in(card_id: str) -> list[Square]:
    return [(x, y) for y, row in enumerate(SHAPES[card_id]) for x, glyph in enumerate(row) if glyph != "#"]


def squares_of(room: dict[str, Any]) -> set[Square]:
    return {(x + i, y + j) for x, y, width, height in room["rects"] for i in range(width) for j in range(height)}


def placed(square: Square, placement: dict[str, Any]) -> Square:
    """As the manual tells a game to."""
    x, y = square
    if placement["mirrored"]:
        x = -x
    for _ in range(placement["rotation"] // 90):
        x, y = -y, x
    return x + placement["origin"][0], y + placement["origin"][1]


def gathered(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "id": fields["card"],
        "map": fields["card_map"],
        "origin": [fields["card_x"], fields["card_y"]],
        "rotation": fields["card_rotation"],
        "mirrored": fields["card_mirrored"],
    }


def tables_in(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, dict):
        return [value, *tables_in(list(value.values()))]
    return [table for item in value for table in tables_in(item)] if isinstance(value, list) else []


class OwnRooms(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for folder in ("art", "maps"):
            (self.folder / folder).mkdir()
        self.write("deck.toml", DECK)
        self.write("names.toml", MAPPING)
        self.write(
            "art/tiles.tsx",
            '<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">'
            '<tile id="0" type="Stone"/><tile id="1" type="Grass"/></tileset>',
        )
        self.write("maps/hook.tmx", tiled_map(SHAPES["room:hook"], tiled_object("Spawn", 4, 4)))
        self.write("hook.toml", card("Hook", 'map = "maps/hook.tmx"\nmapping = "names.toml"'))

    def add_ldtk_card(self) -> None:
        step = [row.replace(".", "@", 1) if y == 1 else row for y, row in enumerate(SHAPES["room:step"])]
        self.write("two.txt", f"[[floor]]\nmap = ['!..', '...']\n[[floor]]\nmap = {json.dumps(step)}\n")
        project = json.loads(self.output("export", "two.txt", "--to", "ldtk"))
        for level, name in zip(project["levels"], ("Other", "Step"), strict=True):
            level["identifier"] = name
            for layer in level["layerInstances"]:
                layer["entityInstances"] = []
        self.write("maps/rooms.ldtk", json.dumps(project))
        self.write("step.toml", card("Step", 'map = { file = "maps/rooms.ldtk", level = "Step" }'))

    def exported(self, sheet: str, to: str) -> Any:
        self.output("export", sheet, "--to", to, "-o", f"out.{to}", "--force")
        return json.loads((self.folder / f"out.{to}").read_text())

    def test_placing_a_cards_own_map_as_an_export_says_gives_the_rooms_squares(self) -> None:
        self.add_ldtk_card()
        self.output("deck", "check", "--strict")
        ways = set()
        for seed in range(4):
            self.output("generate", "--deck", ".", "--seed", seed, "-o", "dungeon.txt")
            rooms = [room for room in self.exported("dungeon.txt", "json")["rooms"] if room["card"]]
            for room in (room for room in rooms if room["card"]["id"] in SHAPES):
                drawn = open_in(room["card"]["id"])
                self.assertEqual({placed(square, room["card"]) for square in drawn}, squares_of(room))
                ways.add((room["card"]["rotation"], room["card"]["mirrored"]))
        self.assertEqual(len(ways), 8)

        for to, key, name, value in (
            ("tiled", "properties", "name", "value"),
            ("ldtk", "fieldInstances", "__identifier", "__value"),
        ):
            tables = tables_in(self.exported("dungeon.txt", to))
            fields = [{field[name]: field[value] for field in table.get(key, [])} for table in tables]
            cards = [room["card"] for room in rooms]
            self.assertCountEqual([gathered(each) for each in fields if each.get("card")], cards)
            again = self.exported(f"out.{to}", "json")["rooms"]
            self.assertEqual([room["card"] for room in again if room["card"]], cards)

    def test_an_endless_map_is_placed_by_the_editors_own_squares(self) -> None:
        endless = tiled_map(SHAPES["room:hook"]).replace("<map ", '<map infinite="1" ')
        chunk = 'csv"><chunk x="-8" y="16" width="8" height="8">'
        self.write("maps/hook.tmx", endless.replace('csv">', chunk).replace("</data>", "</chunk></data>"))
        self.output("generate", "--deck", ".", "--seed", 1, "-o", "dungeon.txt")
        rooms = self.exported("dungeon.txt", "json")["rooms"]
        room = next(each for each in rooms if each["card"] and each["card"]["id"] == "room:hook")
        self.assertEqual({placed((x - 8, y + 16), room["card"]) for x, y in open_in("room:hook")}, squares_of(room))

    def test_a_card_that_is_won_needs_no_other_file(self) -> None:
        listed = json_lines(self.output("deck", "list", ".", "--json"))
        (hook,) = (each for each in listed if each["card"] == "room:hook")
        (self.folder / "maps/hook.tmx").unlink()
        self.assertIn('No file is called "maps/hook.tmx"', self.output("deck", "check", status=1))
        self.assertIn('role = "monster"', hook["text"])
        self.output("deck", "check", self.write("hook.toml", hook["text"]), "--strict")

    def test_a_fault_in_a_maps_file_is_named(self) -> None:
        self.add_ldtk_card()
        for fields, cause in (
            ('map = "maps/hook.tmx"', r"maps/hook.tmx.*not known.*Grass"),
            ('map = "maps/rooms.ldtk"', "has 2 levels"),
            ('map = { file = "maps/rooms.ldtk", level = "Stap" }', 'Did you mean "Step"'),
        ):
            self.write("step.toml", card("Step", fields))
            self.assertRegex(self.output("deck", "check", status=1), cause)

    def test_a_door_in_a_maps_outer_wall_is_a_way_in(self) -> None:
        rows = ["##.##", "#...#", ".....", "#...#", "##.##"]
        doors = "".join(tiled_object("door", x, y) for x, y in ((2, 0), (0, 2), (4, 2), (2, 4)))
        self.write("maps/hook.tmx", tiled_map(rows, doors))
        self.output("deck", "check", "--strict")

    def test_generate_warns_of_a_card_that_it_cannot_use(self) -> None:
        self.write("nave.toml", f'card = "room"\nname = "Nave"\nmap = {json.dumps(["." * 32] * 32)}\n')
        self.write("deck.toml", 'cards = ["builtin:all", "nave.toml", "rooms/*.toml"]\n')
        _, messages = self.lintel("generate", "--deck", ".", "--seed", 1, "--size", "30x30")
        self.assertRegex(messages, r'nave.toml:2:\d+: warning: "Nave" fits no room')
        self.assertIn('No file matches "rooms/*.toml"', messages)

    def test_a_reroll_in_place_changes_one_room_and_keeps_every_comment(self) -> None:
        sheet = self.output("generate", "--seed", 5, "--floors", 2, "--layout", "halls")
        sheet = "# Mine\n" + sheet.replace("[[floor.room]]\n", "# Check this one\n[[floor.room]]  # soon\n")
        path = self.write("mine.txt", sheet)
        before = self.exported("mine.txt", "json")["rooms"]
        rooms = {each["card"] for each in json_lines(self.output("deck", "list", "--kind", "room", "--json"))}
        old = next(room for room in before if room["floor"] == 2 and room["card"] and room["card"]["id"] in rooms)
        self.output("generate", "--from", path, "--reroll", f"2:{old['number']}", "--seed", 1, "-o", path)
        self.output("check", path, "--strict")
        for comment in ("# Mine\n", "# Check this one\n", "  # soon\n"):
            self.assertEqual(path.read_text().count(comment), sheet.count(comment))
        self.assertEqual(path.read_text().split("[[floor]]")[:2], sheet.split("[[floor]]")[:2])
        after = {room["ref"]: room for room in self.exported("mine.txt", "json")["rooms"]}
        self.assertNotEqual(after[old["ref"]]["card"], old["card"])
        self.assertEqual([room for room in before if after[room["ref"]] != room], [old])
        self.assert_refused("--from", "generate", "--reroll", "1:2")


if __name__ == "__main__":
    unittest.main()
