import unittest

from program import ProgramTest


class Calls(ProgramTest):
    def test_version_and_help_are_results(self) -> None:
        self.assertRegex(self.output("--version"), r"^lintel \d+\.\d+\.\d+\n$")
        self.assertIn("--strict", self.output("check", "--help"))

    def test_no_command_shows_the_commands(self) -> None:
        self.assert_refused(r"(?s)check.*export", status=2)

    def test_a_slip_gets_a_suggestion(self) -> None:
        self.assert_refused('Did you mean "check"', "chekc", "map")
        self.assert_refused('Did you mean "--strict"', "check", "map", "--strcit")
        self.assert_refused('Did you mean "markdown"', "export", "map", "--to", "markdwn")

    def test_what_is_missing_or_extra_is_named(self) -> None:
        self.assert_refused("FILE is required", "check")
        self.assert_refused("--to is required", "export", "map")
        self.assert_refused('no use for "other"', "export", "map", "other", "--to", "svg")
        self.assert_refused("--to", "export", "map", "--to", "svg", "--to", "png")
        self.assert_refused("--output cannot be empty", "export", "map", "--to", "svg", "-o", "")

    def test_a_number_must_be_whole_and_in_range(self) -> None:
        for typed in ("0", "-1", "1.5", "0x10", "1e3", "12k", "9" * 30):
            with self.subTest(typed):
                self.assert_refused("--budget takes a whole number", "check", "map", f"--budget={typed}")

    def test_two_dashes_end_the_options(self) -> None:
        self.write("--json", "#@.!#\n")
        self.assertIn("--json: proven", self.output("check", "--", "--json"))


if __name__ == "__main__":
    unittest.main()
