"""The referee's notes under a system of rules, the booklet, and the other things to print."""

import json
import re
import subprocess
import unittest
import zipfile

from program import ProgramTest

SHEET = """
[[monster_kind]]
id = "gaoler"
hit_points = 6
gold = 10
rules.5e = { ac = 19, special = "Its bite calls for a DC {dc} save." }

[[floor]]
map = '''
@.gg.#...
a..$^A..!
L....T...
'''
legend.g = { piece = "monster", kind = "gaoler" }
legend."$" = { piece = "chest", gold = 20, items = ["wand_of_sparks"] }
legend.L = { piece = "lever", id = "timer_1" }
legend.T = { piece = "door", opened_by = "timer_1" }
"""


class Rules(ProgramTest):
    def notes(self, *options: object) -> str:
        return self.output("export", self.write("gaol.toml", SHEET), "--to", "markdown", *options)

    def test_give_stat_lines_dice_saves_and_feet(self) -> None:
        notes = self.notes("--rules", "bx")
        self.assertIn("**2 gaolers.** *Each:* AC 7 \\[12\\], HD 1, hp 4, Att +0 (1d6), MV 30'", notes)
        self.assertIn("saves vs paralysis or takes 1d6", notes)
        self.assertIn("1d8 to one foe within 60'; save vs spells for half; 4 charges", notes)
        self.assertIn("A thief's picks or a spell of opening would skip finding the key in room 1.", notes)
        self.assertIn("*50' \u00d7 30', lit*", notes)

    def test_follow_the_level_and_the_party(self) -> None:
        notes = self.notes("--rules", "BX", "--level", 5, "--party", 6)
        self.assertRegex(notes, r"\*\*3 gaolers.* HD 2\+2")
        # Two rooms, six characters and 240 each: the chest has half of it.
        self.assertIn("1,400 gp", notes)

    def test_a_card_has_its_own_figures_for_one_system(self) -> None:
        self.assertRegex(self.notes("--rules", "5e", "--level", 5), "AC 19, hp 34,.* Its bite calls for a DC 14 save")
        self.assertNotIn("bite", self.notes("--rules", "bx"))

    def test_every_level_of_each_system_words_a_whole_dungeon(self) -> None:
        self.output("generate", "--seed", 2, "-o", "deep.toml")
        for system, level in (("bx", 1), ("bx", 14), ("5e", 1), ("5e", 20)):
            notes = self.output("export", "deep.toml", "--to", "markdown", "--rules", system, "--level", level)
            prose = re.sub(r"(?s)```.*?```", "", notes)
            self.assertNotRegex(prose, r"[{}_]|\(\d+, \d+\)|\d (s|m|gold|seconds)\b")

    def test_say_how_to_pass_a_ward_and_what_passing_a_barrier_would_skip(self) -> None:
        sheet = """
state.tide = ["high", "low"]
[[floor]]
map = '''
@L#..#..#..
C(G..p..fM!
'''
[floor.legend]
L = { piece = "lever", id = "l1" }
M = { piece = "monster", kind = "crab", needs = "grapple" }
C = { piece = "control", does = "cycle tide" }
"(" = { piece = "tool", id = "grapple" }
G = { piece = "door", open_while = "l1" }
p = { piece = "ground", name = "pit", crossed_with = ["grapple"] }
f = { piece = "ground", name = "flood", present_while = "tide == high" }
"""
        notes = self.output("export", self.write("tide.toml", sheet), "--to", "markdown", "--rules", "bx")
        tool = "finding the grapple in room 1 (but the crab cannot be beaten without the grapple)"
        for skipped in ("finding the lever in room 1", tool, "the need to change the tide"):
            self.assertIn(f"would skip {skipped}.", notes)
        self.assertIn("without the grapple (T1, room 1). Blows glance off it", notes)

    def test_a_copied_file_can_be_changed(self) -> None:
        self.write("mine.toml", self.output("rules", "bx").replace('coin = "gp"', 'coin = "marks"'))
        self.assertEqual(self.notes("--rules", "mine.toml"), self.notes("--rules", "bx").replace(" gp", " marks"))

    def test_faults_are_named(self) -> None:
        export = ("export", self.write("gaol.toml", SHEET), "--to", "markdown")
        system = self.output("rules", "bx")
        for old, new, cause in (
            ("seconds = 10", "seconds = 0", r"mine.toml:\d+:"),
            ("\nspikes =", "\nspkies =", 'Did you mean "spikes"'),
            ("takes {harm}. The spikes", "takes {hurt}. The spikes", "no figure for {hurt}"),
        ):
            self.write("mine.toml", system.replace(old, new))
            self.assert_refused(cause, *export, "--rules", "mine.toml")
        self.assert_refused("no system of rules called", *export, "--rules", "becmi")
        self.assert_refused("levels 1 to 14", *export, "--rules", "bx", "--level", 15)
        self.assert_refused("Add --rules", *export, "--level", 2)
        self.assert_refused("no use for --rules", *export[:-1], "dot", "--rules", "bx")


class Printing(ProgramTest):
    def pages(self, *options: object) -> list[str]:
        self.output("export", "dungeon.toml", "--to", "pdf", "-o", "out.pdf", *options)
        done = subprocess.run(["pdftotext", "-raw", "out.pdf", "-"], cwd=self.folder, capture_output=True, check=True)
        return done.stdout.decode().split("\f")[:-1]

    def test_each_page_of_a_key_faces_its_map_and_starts_with_a_whole_entry(self) -> None:
        self.output("generate", "--seed", 1, "--floors", 2, "-o", "dungeon.toml")
        pages = self.pages("--rules", "bx")
        self.assertIn("Running it", pages[0])
        keys = [
            (number, found)
            for number, page in enumerate(pages, 1)
            if (found := re.search(r"(Floor \d), rooms? (\d+)", page))
        ]
        self.assertGreaterEqual(len(keys), 2)
        for number, found in keys:
            self.assertEqual(number % 2, 1)
            self.assertRegex(pages[number - 2], f"(?s){found[1]}.*Legend")
            self.assertRegex(pages[number - 1], rf"page {number}\n{found[2]}\. ")

    def test_one_page_holds_fifteen_rooms_and_refuses_more(self) -> None:
        self.output(
            "generate",
            "--seed",
            1,
            "--floors",
            1,
            "--set",
            "rooms=15",
            "--without",
            "hazard_cave",
            "-o",
            "dungeon.toml",
        )
        (page,) = self.pages("--one-page", "--rules", "5e")
        self.assertLessEqual(set(range(1, 16)), {int(number) for number in re.findall(r"(?m)^(\d+)\. ", page)})
        self.output("generate", "--seed", 1, "-o", "dungeon.toml")
        self.assert_refused("up to 15 rooms", "export", "dungeon.toml", "--to", "pdf", "--one-page", "-o", "out.pdf")

    def test_one_page_gives_figures_once_and_plain_exits_on_one_line(self) -> None:
        self.write(
            "dungeon.toml",
            """
encounter = [{ kind = "rat" }]
[[floor]]
map = '''
@m#.m#..
..+.....
..#..#.!
'''
legend.m = { piece = "monster", kind = "rat" }
""",
        )
        text = " ".join(self.pages("--one-page", "--rules", "bx")[0].split())
        self.assertEqual(text.count("HD "), 1)
        for words in ("Rat. Figures in room 1.", "Rat. See 1.", "East, to 3; west, to 1 (door)."):
            self.assertIn(words, text)

    def test_a_battle_map_of_one_room_has_an_inch_for_each_cell(self) -> None:
        self.write("dungeon.toml", "@....#" + "." * 30 + "\n.....+" + "." * 29 + "!\n")
        self.assertEqual(len(self.pages("--battle-map", "--room", 1)), 1)
        self.assertEqual(len(self.pages("--battle-map", "--room", 1, "--rules", "5e", "--player")), 1 + 2)
        export = ("export", "dungeon.toml", "--to", "pdf", "-o", "out.pdf")
        self.assert_refused("no room 3: floor 1 has 2 rooms", *export, "--battle-map", "--room", 3)
        self.assert_refused("Add --battle-map", *export, "--room", 1)

    def test_the_players_map_can_leave_out_the_goal_and_the_mechanisms(self) -> None:
        export = ("export", self.write("gaol.toml", SHEET), "--to", "text", "--player")
        self.assertRegex(self.output(*export, "--hide", "goal"), r"(?s)^(?!.*Goal).*Lever door")
        plain = self.output(*export, "--hide", "mechanisms")
        self.assertNotRegex(plain, "Lever|Locked")
        self.assertIn("+..!", plain)
        self.assert_refused("Add --player", *export[:-1], "--hide", "goal")

    def test_a_module_is_the_same_each_time_and_may_replace_itself(self) -> None:
        export = ("export", self.write("gaol.toml", SHEET), "--to", "foundry-module", "-o", "Old Gaol.zip")
        self.output(*export)
        first = (self.folder / "Old Gaol.zip").read_bytes()
        self.output(*export)
        self.assertEqual((self.folder / "Old Gaol.zip").read_bytes(), first)
        with zipfile.ZipFile(self.folder / "Old Gaol.zip") as module:
            self.assertIsNone(module.testzip())
            self.assertEqual(json.loads(module.read("old-gaol/module.json"))["id"], "old-gaol")


if __name__ == "__main__":
    unittest.main()
