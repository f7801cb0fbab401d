"""`generate --from GRAPH`, and the mission of a dealt dungeon."""

import itertools
import json
import re
import unittest
from pathlib import Path

from program import ProgramTest, json_lines

CASES = Path(__file__).resolve().parents[1] / "cases"

TOWER = """name = "Tower"
[state]
coins = { start = 2, most = 5 }
alarm = false

[[area]]
id = "gate"
things = ["start", { piece = "key", id = "a" }, { piece = "control", does = "coins = 5" }]

[[area]]
id = "stacks"
name = "The Stacks"
tags = ["library"]
things = [{ piece = "trigger", does = "alarm = true" }]

[[area]]
id = "roof"
things = [{ piece = "goal", when = "alarm" }]

[[passage]]
from = "gate"
to = "stacks"
door = { needs = "a" }

[[passage]]
from = "gate"
to = "roof"
one_way = true
when = "alarm"
costs = { coins = 4 }
"""

BELFRY = """state.bells = {{ start = 0, most = 9 }}
area = [
  {{ id = "gate", things = ["start"] }},
  {{ id = "belfry", things = [{triggers}] }},
  {{ id = "vault", things = [{{ piece = "goal", when = "bells >= {needed}" }}] }},
]

[[passage]]
from = "belfry"
to = "vault"
one_way = true

[[passage]]
from = "gate"
to = "belfry"
one_way = true
{toll}
"""


def dot_of(labels: list[str], edges: list[tuple[int, int, str]], kind: str = "graph") -> str:
    arrow = "--" if kind == "graph" else "->"
    rooms = "".join(f'r{room} [label="{label}"]\n' for room, label in enumerate(labels))
    return f"{kind} {{\n{rooms}" + "".join(f'r{a} {arrow} r{b} [label="{label}"]\n' for a, b, label in edges) + "}\n"


class GraphTest(ProgramTest):
    def lay_out(self, graph: str, *options: object) -> str:
        """The map's verdict."""
        self.write("graph.txt", graph)
        self.lintel("generate", "--from", "graph.txt", "--seed", 1, "-o", "map.toml", "--force", *options)
        process = self.start("check", "map.toml", "--json")
        return str(json.loads(process.communicate()[0])["verdict"])

    def rooms(self) -> dict[str, dict[str, object]]:
        return {room["id"]: room for room in json.loads(self.output("export", "map.toml", "--to", "json"))["rooms"]}

    def floors(self) -> int:
        return self.output("export", "map.toml", "--to", "sheet").count("[[floor]]")

    def test_each_area_gets_a_room_with_its_id_its_name_and_a_card_for_its_tags(self) -> None:
        self.assertEqual(self.lay_out(TOWER), "proven")
        rooms = self.rooms()
        self.assertEqual(set(rooms), {"gate", "stacks", "roof"})
        self.assertEqual(rooms["stacks"]["name"], "The Stacks")
        self.assertIn("library", json.dumps(rooms["stacks"]["card"]))
        self.assertIn("coins -= 4", self.output("export", "map.toml", "--to", "sheet"))

    def test_the_map_has_the_verdict_of_the_graph(self) -> None:
        for path in sorted(CASES.glob("mechanisms/graph_*.toml")):
            with self.subTest(path.name):
                self.assertEqual(self.lay_out(path.read_text()), re.findall(r"expect: (\w+)", path.read_text())[0])
        self.assertEqual(self.lay_out(dot_of(["s,k", "", "t"], [(0, 1, "k"), (0, 2, "k")])), "softlock")
        self.assertEqual(self.lay_out(dot_of(["s", "t"], [(0, 1, "K")])), "unfinishable")
        self.assertIn("[graph.not_proven]", self.lintel("generate", "--from", "graph.txt", "--seed", 1)[1])
        self.assertEqual(self.lay_out(dot_of(["s", "t"], [(0, 1, "K")]), "--have", "K"), "proven")

    def test_a_trigger_or_a_toll_acts_once_for_each_passing_however_long_its_corridor(self) -> None:
        ring = '{ piece = "trigger", does = "bells += 1" }'
        for triggers, toll in ((0, 'does = "bells += 1"'), (1, ""), (3, ""), (2, 'does = "bells += 1"')):
            rung = triggers + bool(toll)
            for needed, verdict in ((rung, "proven"), (rung + 1, "unfinishable")):
                graph = BELFRY.format(triggers=", ".join([ring] * triggers), toll=toll, needed=needed)
                for options in ((), ("--set", "cell=11x7"), ("--size", "36x36")):
                    with self.subTest(graph=graph, options=options):
                        self.assertEqual(self.lay_out(graph, *options), verdict)

    def test_a_party_that_walks_past_the_goal_cannot_undo_its_win(self) -> None:
        graph = """state.lit = true
            area = [
              { id = "gate", things = ["start"] },
              { id = "shrine", things = [{ piece = "goal", when = "lit" }, { piece = "chest", does = "lit = false" }] },
            ]
            passage = [{ from = "gate", to = "shrine" }]"""
        self.assertEqual(self.lay_out(graph), "proven")

    def test_a_key_that_dot_takes_by_itself_cannot_be_left_behind(self) -> None:
        self.assertEqual(self.lay_out(dot_of(["s,k", "", "t"], [(0, 1, ""), (1, 2, "k")], "digraph")), "proven")

    def test_stairs_are_used_only_where_they_are_needed(self) -> None:
        tree = dot_of(["s", *[""] * 18, "t"], [(room // 3, room + 1, "") for room in range(19)])
        self.assertEqual((self.lay_out(tree), self.floors()), ("proven", 1))
        self.assertEqual((self.lay_out(tree, "--size", "48x48"), len(self.rooms())), ("proven", 20))
        self.assertGreater(self.floors(), 1)
        self.assert_refused("needs 20 rooms", "generate", "--from", "graph.txt", "--size", "48x48", "--floors", 1)
        crossed = dot_of(["s", "", "", "", "t"], [(a, b, "") for a, b in itertools.combinations(range(5), 2)])
        self.assertEqual((self.lay_out(crossed), self.floors()), ("proven", 2))
        self.assert_refused("the passage from", "generate", "--from", "graph.txt", "--floors", 1)

    def test_rooms_shrink_before_a_graph_is_refused_for_its_floor(self) -> None:
        tree = dot_of(["s", *[""] * 12, "t"], [(room // 3, room + 1, "") for room in range(13)])
        self.assertEqual((self.lay_out(tree, "--size", "48x48", "--floors", 1), self.floors()), ("proven", 1))
        self.assertEqual(len(self.rooms()), 14)

    def test_a_tangled_graph_takes_more_stairs_and_is_not_refused(self) -> None:
        pairs = [(a, b, "") for a, b in itertools.combinations(range(30), 2)]
        self.assertEqual(self.lay_out(dot_of(["s", *[""] * 28, "t"], pairs)), "proven")

    def test_a_room_with_four_wide_doors_keeps_a_way_to_each(self) -> None:
        for rooms in (4, 5):
            pairs = [(a, b, "") for a, b in itertools.combinations(range(rooms), 2)]
            for setting in ("door_width=2", "cell=5x5"):
                graph = dot_of(["s", *[""] * (rooms - 2), "t"], pairs)
                self.assertEqual(self.lay_out(graph, "--set", setting), "proven")

    def test_what_a_graph_cannot_use_or_fit_is_named(self) -> None:
        self.write("tower.toml", TOWER)
        deal = ("generate", "--from", "tower.toml", "--seed", 1)
        self.assertIn('"beats" does nothing here', self.lintel(*deal, "--set", "beats=lock")[1])
        self.write("star.dot", dot_of(["s", *[""] * 68, "t"], [(0, room, "") for room in range(1, 70)]))
        self.assert_refused('the area "r0"', "generate", "--from", "star.dot", "--floors", 1)

    def test_a_hub_may_have_any_number_of_passages(self) -> None:
        hub = dot_of(["s,K", *[""] * 19, "t"], [(0, room, "K") for room in range(1, 21)])
        self.assertEqual(self.lay_out(hub), "proven")
        self.assertEqual(self.lay_out(hub, "--set", "cell=11x7", "--set", "door_width=3"), "proven")

    def test_the_graph_is_not_overwritten_by_its_map(self) -> None:
        self.assert_refused("--force", "generate", "--from", self.write("mine.toml", TOWER).name, "-o", "mine.toml")

    def test_a_mission_is_a_graph_that_can_be_laid_out_again(self) -> None:
        mission = self.output("generate", "--seed", 1, "--floors", 1, "--mission")
        self.assertEqual(self.lay_out(mission), "proven")
        self.assertIn("boss_room", self.rooms())

    def test_a_survey_finds_seeds_by_their_missions(self) -> None:
        survey = ("survey", "--seeds", "1..4", "--floors", 1)
        card = json_lines(self.output(*survey))[0]["missions"][0]
        rows = json_lines(self.output(*survey, "--where", f"mission={card}", "--where", "locks>=1"))
        self.assertTrue(rows and all(card in row["missions"] for row in rows))
        self.assertEqual(self.output(*survey, "--where", "returns"), "")
        self.assert_refused("crystal_switch", *survey, "--where", "mission=crystal_swich")

    def test_a_mistyped_name_that_the_party_brings_gets_a_warning(self) -> None:
        deal = ("generate", "--seed", 1, "--floors", 1, "--size", "20x20", "--have")
        self.assertIn('Did you mean "grapple"?', self.lintel(*deal, "graple")[1])
        self.assertEqual(self.lintel(*deal, "grapple")[1], "")


if __name__ == "__main__":
    unittest.main()
