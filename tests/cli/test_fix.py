"""`lintel fix`: what it prints, and what it does to a file."""

import unittest

from program import INVALID, PROVEN, SOFTLOCK, UNFINISHABLE, ProgramTest, json_lines

SHEET = """# The key lies behind its own door.
name = "Vault"   # working title

[[floor]]
map = '''
#########
#@.A.a.!#
#########
'''
# The end.
"""
MENDED = SHEET.replace("#@.A.a.!#", "#@aA...!#")


class Fix(ProgramTest):
    def test_prints_a_sentence_and_a_diff_and_changes_nothing(self) -> None:
        path = self.write("vault.toml", SHEET)
        shown = self.output("fix", path)
        self.assertIn("1. Move the key a from (5, 1) to (2, 1).\n   @@ -5,5 +5,5 @@\n", shown)
        self.assertIn("   -#@.A.a.!#\n   +#@aA...!#\n", shown)
        self.assertEqual(path.read_text(), SHEET)

    def test_json_has_the_whole_mended_text(self) -> None:
        [answer] = json_lines(self.output("fix", "-", "--json", stdin=SHEET))
        self.assertEqual(answer["verdict"], "unfinishable")
        self.assertEqual(answer["fixes"][0]["sheet"], MENDED)
        squares = [(each["change"], each["x"]) for each in answer["fixes"][0]["squares"]]
        self.assertEqual(squares, [("remove", 5), ("add", 2)])

    def test_apply_keeps_comments_line_ends_and_the_byte_order_mark(self) -> None:
        def saved(text: str) -> bytes:
            return text.replace("\n", "\r\n").encode("utf-8-sig")

        for before, after in ((SHEET, MENDED), (UNFINISHABLE, UNFINISHABLE.replace(".A.a", "aA.."))):
            path = self.write("level", saved(before))
            self.assertIn("now proven", self.output("fix", path, "--apply", 1))
            self.assertEqual(path.read_bytes(), saved(after))
            self.assertEqual(self.files(), ["level"])

    def test_apply_takes_the_fix_with_that_number(self) -> None:
        [answer] = json_lines(self.output("fix", "-", "--json", stdin=SOFTLOCK))
        self.assertEqual(self.output("fix", "-", "--apply", 2, stdin=SOFTLOCK), answer["fixes"][1]["sheet"])
        path = self.write("vault.toml", SHEET)
        self.assert_refused("There is no fix 2", "fix", path, "--apply", 2)
        self.assertEqual(path.read_text(), SHEET)

    def test_a_grid_is_not_made_a_sheet_unasked(self) -> None:
        grid = "#@.~.!#\n"
        [answer] = json_lines(self.output("fix", "-", "--json", stdin=grid))
        number = next(number for number, each in enumerate(answer["fixes"], 1) if not each["diff"])
        path = self.write("grid.txt", grid)
        self.assert_refused("Export the grid", "fix", path, "--apply", number)
        self.assertEqual(path.read_text(), grid)

    def test_says_where_in_another_editors_file(self) -> None:
        self.lintel("export", self.write("vault.toml", SHEET), "--to", "tiled", "-o", "vault.tmj")
        before = (self.folder / "vault.tmj").read_bytes()
        self.assertRegex(self.output("fix", "vault.tmj"), r"remove floor 1 \(5, 1\): layer .*object \d+")
        self.assert_refused("Make the change in the editor", "fix", "vault.tmj", "--apply", 1)
        self.assertEqual((self.folder / "vault.tmj").read_bytes(), before)

    def test_a_proven_dungeon_is_left_as_it_is(self) -> None:
        self.assertIn("nothing to fix", self.output("fix", "-", stdin=PROVEN))
        self.assertEqual(self.output("fix", "-", "--apply", 1, stdin=PROVEN), PROVEN)

    def test_without_a_fix_it_reports_the_fault(self) -> None:
        self.assertIn("glyph.unknown", self.output("fix", "-", stdin=INVALID, status=1))
        self.assertIn("No fix was found", self.output("fix", "-", "--budget", 100, stdin=UNFINISHABLE, status=1))
        self.assert_refused("graph sheet", "fix", "-", stdin='digraph { a [label="s"]; b [label="t"] }')

    def test_check_gives_the_best_fix_as_its_advice(self) -> None:
        self.assertIn("= Move the key a from (5, 1) to (2, 1).", self.output("check", "-", stdin=SHEET, status=1))


if __name__ == "__main__":
    unittest.main()
