import re
import unittest

from program import EXAMPLES, INVALID, PROVEN, SOFTLOCK, UNFINISHABLE, ProgramTest, json_lines, not_under_wine


class Verdicts(ProgramTest):
    def test_each_verdict_has_its_exit_status(self) -> None:
        for text, verdict, status in (
            (PROVEN, "proven", 0),
            (SOFTLOCK, "softlock", 1),
            (UNFINISHABLE, "unfinishable", 1),
            (INVALID, "invalid", 1),
            ("[[floor]\n", "unreadable", 2),
        ):
            with self.subTest(verdict):
                [report] = json_lines(self.output("check", "-", "--json", stdin=text, status=status))
                self.assertEqual(report["verdict"], verdict)
                fields = ["file", "verdict", "diagnostics", "walkthrough", "counterexample", "assumes", "stats"]
                self.assertEqual(list(report), fields)
                self.assertEqual(list(report["stats"]), ["states", "prove_us"])

    def test_a_spent_budget_is_undecided(self) -> None:
        self.assertIn("undecided", self.output("check", EXAMPLES / "mission.dot", "--budget", 1, status=3))

    def test_several_files_give_a_line_each_and_the_highest_status(self) -> None:
        self.write("good", PROVEN)
        self.write("bad", SOFTLOCK)
        reports = json_lines(self.output("check", "--json", "bad", "absent", "good", status=2))
        self.assertEqual(
            [(report["file"], report["verdict"]) for report in reports],
            [("bad", "softlock"), ("absent", "unreadable"), ("good", "proven")],
        )

    def test_strict_fails_on_a_warning(self) -> None:
        walled_off = "#@..!#..#\n######..#\n"
        self.assertIn("room.unreachable", self.output("check", "-", stdin=walled_off))
        self.lintel("check", "-", "--strict", stdin=walled_off, status=1)
        self.lintel("check", "-", "--strict", stdin=PROVEN)

    def test_have_takes_one_part_each_time(self) -> None:
        self.write("map", "#@.A.B.!#\n")
        self.lintel("check", "--have", "a", "map", status=1)
        self.lintel("check", "--have", "a", "--have", "b", "map")


class Reports(ProgramTest):
    def assert_caret_under(self, character: str, report: str) -> None:
        lines = report.splitlines()
        caret = next(number for number, line in enumerate(lines) if re.match(r" *\| *\^", line))
        self.assertEqual(lines[caret - 1][lines[caret].index("^")], character, report)

    def test_a_softlock_shows_its_door_and_the_way_to_lose(self) -> None:
        self.write("crypt.txt", SOFTLOCK)
        report = self.output("check", "crypt.txt", status=1)
        self.assertRegex(report, r"(?m)^crypt\.txt:2:5: error: .*\[proof\.softlock\]$")
        self.assert_caret_under("=", report)
        self.assertRegex(report, r"(?s)get stranded.*1\. floor 1 \(7, 1\)")

    def test_a_proven_dungeon_shows_its_walkthrough(self) -> None:
        self.assertRegex(self.output("check", "-", stdin=PROVEN), r"(?s)proven.*Walkthrough.*1\. floor 1 \(3, 1\)")

    def test_the_quoted_row_is_decoded(self) -> None:
        self.write("wide.txt", INVALID.replace("\n", "\r\n").encode("utf-16"))
        self.assert_caret_under("7", self.output("check", "wide.txt", status=1))

    def test_a_long_row_is_cut_round_the_caret(self) -> None:
        report = self.output("check", "-", stdin="#@" + "." * 500 + "7" + "." * 500 + "!#\n", status=1)
        self.assert_caret_under("7", report)
        self.assertLess(max(map(len, report.splitlines())), 200)

    def test_an_unreadable_file_is_quoted_on_standard_error(self) -> None:
        self.assert_refused(r"(?s)-:2:\d+: error.*name = oops", "check", "-", stdin="format = 1\nname = oops\n")

    def test_colour_is_for_terminals_that_want_it(self) -> None:
        self.write("map", PROVEN)
        self.assertIn("\x1b[", self.on_terminal("check", "map"))
        self.assertNotIn("\x1b", self.on_terminal("check", "map", NO_COLOR="1"))
        self.assertNotIn("\x1b", self.on_terminal("check", "map", TERM="dumb"))
        self.assertNotIn("\x1b", self.output("check", "map"))

    def test_a_file_cannot_steer_the_terminal(self) -> None:
        graph = 'digraph { "a\x9b2J" [label="s"]; b [label="t"]; "a\x9b2J" -> b }'
        self.assertNotIn("\x9b", "".join(self.lintel("check", "-", stdin=graph)))
        sheet = '[[floor]]\nmap = "#@L!#"\nlegend.L = { piece = "lever", id = "\\u001b[2J", "\\u001b[2J" = 1 }\n'
        self.assertNotIn("\x1b", "".join(self.lintel("check", "-", stdin=sheet, status=1)))

    @not_under_wine
    def test_a_name_that_is_not_utf8_still_gives_json(self) -> None:
        self.write("caf\udce9", PROVEN)
        self.assertEqual(json_lines(self.output("check", "caf\udce9", "--json"))[0]["file"], "caf\ufffd")


class BadFiles(ProgramTest):
    def test_the_cause_is_named(self) -> None:
        self.assert_refused("absent: error: .*No such file", "check", "absent")
        self.assert_refused("no dungeon in this folder", "check", ".")
        self.assert_refused("empty", "check", "-")

    def test_the_size_limit_holds_to_the_byte(self) -> None:
        sheet = b'[[floor]]\nmap = "#@.!#"\n# '
        self.lintel("check", self.write("full", sheet.ljust(16 << 20, b"x")))
        self.assert_refused("limit of 16 MiB", "check", self.write("over", sheet.ljust((16 << 20) + 1, b"x")))

    @not_under_wine
    def test_an_endless_file_is_refused(self) -> None:
        self.assert_refused("limit of 16 MiB", "check", "/dev/zero")


if __name__ == "__main__":
    unittest.main()
