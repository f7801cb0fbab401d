"""Sheets and grids as people mistype them: each is read as it was meant, or its cause is named."""

import json
import unittest
from typing import Any

from program import PATIENCE, SOFTLOCK, ProgramTest

LEGEND = '[floor.legend]\nL = { piece = "lever", id = "sluice" }\n'
SHEET = "[[floor]]\nmap = '''\n#######\n#@.L.!#\n#######\n'''\n" + LEGEND


class Slips(ProgramTest):
    def report(self, text: str) -> Any:
        return json.loads(self.start("check", "-", "--json").communicate(text, timeout=PATIENCE)[0])

    def assert_named(self, text: str, cause: str) -> None:
        """`cause` matches one diagnostic, as "line:column code message advice"."""
        faults = [{"line": 0, "column": 0, "advice": ""} | each for each in self.report(text)["diagnostics"]]
        said = "\n".join("{line}:{column} {code} {message} {advice}".format_map(each) for each in faults)
        with self.subTest(text):
            self.assertRegex(said, "(?m)^" + cause)

    def test_these_grids_are_the_clean_one(self) -> None:
        clean = self.report(SOFTLOCK)["counterexample"]
        titles = ("=== Crypt ===", "--- Crypt ---", "## Crypt ##", "#Crypt", "[Crypt]", "[Crypt]\n")
        for text in (
            *(f"{title}\n{SOFTLOCK}" for title in titles),
            *(SOFTLOCK.replace("\n", end) for end in ("\n\n", "\n\r", "\r")),
            f"```{SOFTLOCK.strip()}```",
            f"```\n{SOFTLOCK.strip()}```\n",
        ):
            with self.subTest(text):
                self.assertEqual(self.report(text)["counterexample"], clean)

    def test_a_fence_on_the_only_line(self) -> None:
        self.assertEqual(self.report("```#@.!#```")["verdict"], "proven")

    def test_a_fence_in_a_graphs_comment_is_part_of_the_comment(self) -> None:
        graph = "/* Run:\n```\ndot -Tsvg\n```\n*/\ndigraph { a [label=s] b [label=t] a -> b }\n"
        self.assertEqual(self.report(graph)["verdict"], "proven")

    def test_a_walled_row_of_keys_is_no_title(self) -> None:
        self.assertEqual(self.report("#abc#\n#####\n#@A!#\n")["verdict"], "unfinishable")

    def test_a_line_separator_in_a_name_is_kept(self) -> None:
        exported = self.output("export", "-", "--to", "json", stdin='name = "a\u2028b"\n' + SHEET)
        self.assertEqual(json.loads(exported)["name"], "a\u2028b")

    def test_in_a_map(self) -> None:
        self.assert_named("#####\n#@ !#\n#####\n", "2:1 map.spaces")
        self.assert_named("#####\n#@.!#  <- the way out\n#####\n", '2:11 map.remark "the way out"')
        self.assert_named("█████\n█@·!█\n█████\n", '1:1 glyph.unknown .*Did you mean "#"')
        self.assert_named("#####\n#＠.!#\n#####\n", '2:2 glyph.unknown .*Did you mean "@"')
        self.assert_named("#####\n#\ufe0f@.!#\n", "2:2 glyph.unknown .*invisible")
        self.assert_named("#####\n#S.E#\n#####\n", "2:2 id.unknown .*A capital letter is a door")
        self.assert_named("#@.>#\n\n#<.!#\n", r"1:4 stairs.unpaired .*\[\[floor\]\]")

    def test_walls_of_another_glyph_are_one_error(self) -> None:
        thick = "#########\n#########\n#.#.#####\n#@.....!#\n#########\n#########\n"
        for wall, key in (("x", "x"), ("X", "X"), ("*", '"\\*"'), ("1", "1")):
            text = thick.replace("#", wall)
            self.assertEqual(len(self.report(text)["diagnostics"]), 1, text)
            self.assert_named(text, f'1:1 .* {key} = "rock"')
        inner = "#######\n#@...!#\n#.xxx.#\n#######\n"
        self.assertEqual([each["code"] for each in self.report(inner)["diagnostics"]], ["map.walls"])
        mended = f"[[floor]]\nmap = '''\n{inner}'''\nlegend.x = 'rock'\n"
        self.assertEqual(self.report(mended)["verdict"], "proven")
        self.assertEqual(self.report("~~~~\n~@!~\n~~~~\n".replace("~~~~", " ~~~~"))["verdict"], "proven")

    def test_monsters_and_items_match_in_any_case_or_spacing(self) -> None:
        def played(kind: str, item: str, more: str = "") -> str:
            legend = f'm = {{ piece = "monster", kind = "{kind}" }}'
            sheet = f'{more}[[party]]\nitems = ["{item}"]\n[[floor]]\nmap = "@m!"\nlegend.{legend}\n'
            path = self.write("sheet.toml", sheet)
            self.lintel("check", path, "--strict")
            return self.output("run", path, stdin='{"command_type": "get_state"}\n')

        self.assertEqual(played("Cave Troll", "Healing-Potion"), played("cave_troll", "healing_potion"))
        own = '[[monster_kind]]\nid = "Goblin"\nhit_points = 777\n'
        self.assertIn("777", played("Goblin", "blink", own))
        self.assertIn("777", played("GOBLIN", "blink", own))
        self.assertNotIn("777", played("goblin", "blink", own))
        self.assertIn("hobgoblin", played("hobgoblin", "crown"))

    def test_a_near_miss_of_a_monster_an_item_or_a_power(self) -> None:
        sheet = '[[floor]]\nmap = "@L!"\nlegend.L = {{ piece = {} }}\n'.format
        self.assert_named(sheet('"monster", kind = "gobiln"'), '3:40 name.unknown .*Did you mean "goblin"')
        self.assert_named(sheet('"chest", items = ["healing_poton"]'), '3:40 name.unknown .*"healing_potion"')
        drops = '[[monster_kind]]\nid = "a"\ndrops = [{ item = "grate_sword" }]\n'
        self.assert_named(drops + sheet('"spikes"'), '3:19 name.unknown .*"great_sword"')
        pit = self.write("pit.toml", sheet('"ground", name = "pit", crossed_with = ["hookshot"]'))
        graph = self.write("graph.dot", 'digraph { a [label="s"]; b [label="t"]; a -> b [label="I"] }')
        for path, typed, meant in ((pit, "hokshot", "hookshot"), (pit, "Swim", "swim"), (graph, "i", "I")):
            for command in ("check", "fix"):
                self.assert_refused(f'error(?s:.*)Did you mean "{meant}"', command, path, "--have", typed, status=1)
        self.write("lintel.toml", '[check]\nhave = ["hookshot", "Swim"]\n')
        self.assertIn('Did you mean "swim"?', self.output("check", pit))
        self.write("lintel.toml", "format = 1\n")
        self.lintel("check", pit, "--have", "hookshot", "--have", "hookshot2")
        self.lintel("check", pit, "--strict", "--have", "hookshot", "--have", "swim", "--have", "lantern")

    def test_the_column_in_a_map_of_one_line(self) -> None:
        self.assert_named("[[floor]]\nmap = '@7!'\n", "2:9 glyph.unknown")
        self.assert_named("[[floor]]\nmap = '''@7!'''\n", "2:11 glyph.unknown")

    def test_a_line_in_the_wrong_table(self) -> None:
        self.assert_named(SHEET + 'starts_with = ["a"]\n', "9:1 field.invalid .*top of the file")
        self.assert_named(SHEET + "heights = '0'\n", "9:1 field.invalid .*belongs to a floor")
        self.assert_named(SHEET.replace("[floor.legend]\n", ""), r"7:1 field.unknown .*under \[floor.legend\]")
        self.assert_named(SHEET.replace("[floor.legend]", "starts_with = []"), "7:1 field.unknown .*top of the file")
        self.assert_named(SOFTLOCK + LEGEND, "1:1 map.unquoted")

    def test_in_a_name(self) -> None:
        self.assert_named(SHEET.replace("piece", "peice"), '8:7 field.unknown .*Did you mean "piece"')
        self.assert_named(SHEET.replace("id =", "prop ="), '8:24 field.unknown .*Did you mean "props"')
        for typed, meant in (("stairs", '"stairs_down"'), ("secret door", '"door"'), ("lava", "magma")):
            self.assert_named(SHEET.replace("lever", typed), f"8:15 piece.unknown .*{meant}")

    def test_in_the_syntax(self) -> None:
        self.assert_named(SHEET.replace("#\n'''", "#\n’’’"), "2:7 file.syntax .*never closed")
        self.assert_named(SHEET.replace("'''", "'"), "2:8 file.syntax .*between '''")
        self.assert_named(SHEET.replace("L =", "* ="), "8:1 file.syntax .*quotes round a key")
        self.assert_named(SHEET + 'L = "spikes"\n', r"9:\d+ file.syntax .*stands once")
        self.assert_named("// Mine\n" + SHEET, "1:1 file.syntax .*starts with #")
        self.assert_named(SHEET + "[[floor.room]]\nat = (1, 1)\n", "10:6 file.syntax .*square brackets")

    def test_the_cause_comes_before_its_effects_and_its_message_has_the_suggestion(self) -> None:
        first = self.report("[[floors]]\nmap = '@!'\n")["diagnostics"]
        self.assertIn('Did you mean "floor"?', first[1]["message"])
        self.assertEqual([each["code"] for each in first[2:]], ["start.missing", "goal.missing"])

    def test_help_as_a_command(self) -> None:
        self.assertEqual(self.output("help", "check"), self.output("check", "--help"))

    def test_a_fault_in_the_floors_to_stock_names_their_file(self) -> None:
        self.write("mine.txt", SOFTLOCK)
        self.assert_refused("mine.txt:2:5: error", "generate", "--from", "mine.txt", status=1)


if __name__ == "__main__":
    unittest.main()
