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
