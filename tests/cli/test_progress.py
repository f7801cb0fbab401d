"""`check --progress`, `run --progress` and `run --logic-only`."""

import json
import unittest

from program import PROJECT, ProgramTest, json_lines

SHEET = PROJECT / "tests/cases/host/one_key_two_doors.toml"
LOST = {"at": [1, 5, 1], "done": ["first_key", "west_door"]}


class Progresses(ProgramTest):
    def test_a_save_that_can_be_won_gets_its_next_step(self) -> None:
        report = self.output("check", SHEET, "--progress", "-", stdin='{"done": ["first_key"]}', status=1)
        self.assertRegex(report, r"can be won, and can still be lost(?s:.*)Walkthrough:\n +1\. floor 1 \(8, 1\)")

    def test_the_check_and_the_hint_agree_that_a_save_is_lost(self) -> None:
        path = self.write("lost.json", json.dumps(LOST).encode("utf-8-sig"))
        self.assertIn("the game is lost", self.output("check", SHEET, "--progress", path, status=1))
        results = self.output("run", SHEET, "--progress", path, "--logic-only", stdin='{"command_type": "get_hint"}\n')
        self.assertEqual(json_lines(results)[0]["hint"]["status"], "lost")

    def test_a_save_may_be_written_as_engines_write_it(self) -> None:
        sheet = "starts_with = ['a']\nstate.bombs = { start = 0, most = 2 }\n[[floor]]\nmap = '#@#.AW!#'\n"
        path = self.write("a.toml", sheet + "legend.W = { piece = 'door', costs = { bombs = 2 } }\n")
        self.lintel("check", path, "--progress", "-", stdin='{"at": [1.0, 3.0, 0.0], "values": {"bombs": 2.0}}')
        self.lintel("check", path, "--progress", "-", stdin='{"at": [1, 6, 0], "done": {}, "values": []}')
        self.lintel("check", path, "--progress", "-", stdin='{"at": [1, 6, 0], "done": ["a"]}')
        report = self.output("check", path, "--progress", "-", stdin='{"at": [1, 5.5, 0]}', status=1)
        self.assertIn("three whole numbers", report)

    def test_a_fault_is_reported_against_the_right_file(self) -> None:
        self.assert_refused("cut.json:1", "check", SHEET, "--progress", self.write("cut.json", '{"done": ['))
        self.assert_refused("not null", "check", SHEET, "--progress", self.write("null.json", "null"))
        slip = self.write("slip.json", '{"done": ["frist_key"]}')
        self.assert_refused('Did you mean "first_key"', "run", SHEET, "--progress", slip, status=1)
        self.assert_refused("DOT", "check", PROJECT / "examples/mission.dot", "--progress", slip)

    def test_a_save_holds_how_its_game_began(self) -> None:
        path = self.write("lost.json", json.dumps(LOST))
        self.output("run", SHEET, "--progress", path, "--logic-only", "--save", "game.json")
        self.output("replay", "game.json")
        self.assert_refused("no use for --logic-only", "run", "--load", "game.json", "--logic-only")
        self.assert_refused("would replace", "run", SHEET, "--progress", path, "--save", path, "--force")


if __name__ == "__main__":
    unittest.main()
