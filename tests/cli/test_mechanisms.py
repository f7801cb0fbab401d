"""The examples, and whole jobs on dungeons with mechanisms."""

import json
import re
import unittest
from typing import Any

from program import EXAMPLES, PROJECT, ProgramTest, json_lines

SLUICE_CARD = """
card = "room"
name = "Sluice"
weight = 10000
map = '''
.....
.V.w$
...w#
.!...
'''
[state]
water = ["high", "low"]
[legend]
V = { piece = "control", name = "valve", does = "cycle water" }
w = { piece = "water", present_while = "water == high" }
"""


class Mechanisms(ProgramTest):
    def verdict(self, sheet: str, status: int) -> str:
        [report] = json_lines(self.output("check", "-", "--json", "--strict", stdin=sheet, status=status))
        return str(report["verdict"])

    def as_json(self, sheet: str) -> Any:
        return json.loads(self.output("export", "-", "--to", "json", stdin=sheet))

    def test_each_example_needs_what_its_comment_says(self) -> None:
        for name, safeguard in (("ice_cave", r"resets = true"), ("metroidvania", r'.*"missile rack".*')):
            sheet = (EXAMPLES / f"{name}.toml").read_text()
            for found in re.finditer(safeguard, sheet):
                self.assertEqual(self.verdict(sheet[: found.start()] + sheet[found.end() :], 1), "softlock")

    def test_the_bot_wins_the_examples(self) -> None:
        for name in ("water_temple.toml", "ice_cave.toml"):
            commands = self.output("solve", EXAMPLES / name) + '{"command_type": "get_state"}\n'
            results = json_lines(self.output("run", EXAMPLES / name, stdin=commands))
            self.assertEqual(results[-1]["state"]["mode"], "victory")

    def test_stocking_keeps_the_mechanisms(self) -> None:
        for name in ("water_temple.toml", "ice_cave.toml"):
            before = self.as_json((EXAMPLES / name).read_text())
            sheet = self.output("generate", "--from", EXAMPLES / name, "--seed", 1)
            self.assertEqual(self.verdict(sheet, 0), "proven")
            after = self.as_json(sheet)
            self.assertEqual(after["state"], before["state"])
            for kind, keys in (("things", ("x", "y", "piece", "fields")), ("terrains", ("piece", "fields"))):
                kept = [[each[key] for key in keys] for each in after["floors"][0][kind]]
                for each in before["floors"][0][kind]:
                    self.assertIn([each[key] for key in keys], kept)

    def test_each_room_of_a_card_has_its_own_state(self) -> None:
        self.write("sluice.toml", SLUICE_CARD)
        self.write("deck.toml", 'name = "Wet"\ncards = ["builtin:all", "sluice.toml"]\n')
        sheet = self.output("generate", "--deck", "deck.toml", "--seed", 1, "--floors", 2, "--layout", "halls")
        self.assertEqual(self.verdict(sheet, 0), "proven")
        self.assertLessEqual({"sluice_room1_water", "sluice_room2_water"}, self.as_json(sheet)["state"].keys())

    def test_a_graph_sheet_is_refused_where_squares_are_needed(self) -> None:
        graph = EXAMPLES / "metroidvania.toml"
        for name in ("tiled", "ldtk", "osrlib", "html", "pdf", "uvtt", "foundry", "foundry-module"):
            self.assert_refused("export.no_squares", "export", graph, "--to", name, "-o", "out")
        self.assert_refused("no map for the players", "export", graph, "--to", "svg", "--player")
        self.assertIn("[[floor]]", self.output("generate", "--from", graph, "--seed", 1))
        for name in ("text", "svg", "markdown", "booklet"):
            self.assertIn("Take the", self.output("export", graph, "--to", name, "--solution"))

    def test_a_tabletop_starts_as_the_dungeon_does(self) -> None:
        sheet = PROJECT / "tests/cases/pictures/mechanisms.toml"
        _, messages = self.lintel("export", sheet, "--to", "foundry", "-o", "scenes")
        self.assertIn("keeps no state", messages)
        scene = json.loads((self.folder / "scenes/mechanisms-1.json").read_text(encoding="utf-8"))
        doors = {wall["flags"]["lintel"]["name"]: wall["ds"] for wall in scene["walls"] if wall["door"]}
        self.assertEqual(doors, {"Door": 0, "Gate C1": 1, "Gate P1+T1+V1": 2, "Cracked wall V3": 2})


if __name__ == "__main__":
    unittest.main()
