import json
import os
import signal
import subprocess
import unittest
from typing import Any

from program import EXAMPLES, INVALID, PATIENCE, PROVEN, RUNNER, UNFINISHABLE, ProgramTest, json_lines, not_under_wine

EAST = '{"command_type": "move_party", "direction": "east"}\n'
TICK = '{"command_type": "advance_time", "n": 1, "unit": "millisecond"}\n'
STATE = '{"command_type": "get_state"}\n'


class RunTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("map", PROVEN)

    def ask(self, process: "subprocess.Popen[str]", text: str) -> Any:
        assert process.stdin and process.stdout
        process.stdin.write(text)
        process.stdin.flush()
        return json.loads(process.stdout.readline())

    def saved_time(self) -> Any:
        return json.loads(self.output("run", "--load", "save", stdin=STATE))["state"]["time_ms"]


class Lines(RunTest):
    def test_an_answer_comes_while_the_next_line_is_half_written(self) -> None:
        process = self.start("run", "map")
        self.assertTrue(self.ask(process, EAST + STATE[:10])["accepted"])
        self.assertEqual(self.ask(process, STATE[10:])["state"]["time_ms"], 600)

    def test_every_line_of_a_flood_is_answered_in_order(self) -> None:
        results = json_lines(self.output("run", "map", stdin=TICK * 3000))
        self.assertEqual([result["events"][0]["time_ms"] for result in results], list(range(1, 3001)))

    def test_a_bad_line_is_answered_and_the_game_goes_on(self) -> None:
        results = json_lines(self.output("run", "map", stdin="north\n\n[]\n" + EAST))
        self.assertEqual(["error" in result for result in results], [True, True, True, False])

    def test_lines_as_windows_saves_them_are_read(self) -> None:
        results = json_lines(self.output("run", "map", stdin="\ufeff" + EAST.replace("\n", "\r\n") + EAST.strip()))
        self.assertEqual([result["accepted"] for result in results], [True, True])

    def test_the_line_limit_holds_to_the_byte(self) -> None:
        lines = "".join(EAST.strip().ljust(size) + "\n" for size in (1 << 20, (1 << 20) + 1, 3 << 20, 0))
        results = json_lines(self.output("run", "map", stdin=lines))
        self.assertEqual([result["accepted"] for result in results], [True, False, False, True])
        self.assertIn("1 MiB", results[1]["error"]["message"])


class Calls(RunTest):
    def test_a_call_that_makes_no_sense_is_refused(self) -> None:
        self.assert_refused("nothing to run", "run")
        self.assert_refused("Standard input carries the commands", "run", "-")
        self.assert_refused("no use for FILE", "run", "map", "--load", "save")
        self.assert_refused("no use for --seed", "run", "--load", "save", "--seed", 2)
        self.assert_refused("would replace map", "run", "map", "--save", "map")

    def test_only_a_dungeon_that_breaks_no_rule_is_run(self) -> None:
        self.assert_refused("bad:2:5: error", "run", self.write("bad", INVALID).name, status=1)
        self.assert_refused("no squares", "run", EXAMPLES / "mission.dot")

    def test_a_party_brings_its_things_and_its_faults_name_its_file(self) -> None:
        self.write("party.toml", 'items = ["healing_potion"]\n')
        self.lintel("run", "map", "--party", "party.toml", "--save", "save")
        self.assertIn("healing_potion", (self.folder / "save").read_text())
        self.write("party.toml", 'gold = "lots"\n')
        output, messages = self.start("run", "map", "--party", "party.toml").communicate("", PATIENCE)
        self.assertRegex(output + messages, r"(?s)^party\.toml:1:8: error.*lots")


class Saves(RunTest):
    def test_a_game_goes_on_from_its_save_alone(self) -> None:
        self.lintel("run", "map", "--save", "save", stdin=EAST)
        (self.folder / "map").unlink()
        self.lintel("run", "--load", "save", "--save", "save", stdin=EAST)
        self.assertEqual(self.saved_time(), 1200)
        self.assertIn("2 commands", self.output("replay", "save"))

    @not_under_wine
    def test_a_signal_saves_all_but_a_half_written_line(self) -> None:
        for moves, stop in enumerate((signal.SIGINT, signal.SIGTERM, signal.SIGHUP), 1):
            with self.subTest(stop.name):
                process = self.start("run", "map", "--save", "save")
                for _ in range(moves - 1):
                    self.ask(process, EAST)
                self.ask(process, EAST + EAST.strip())
                process.send_signal(stop)
                self.assertEqual(process.wait(PATIENCE), 0)
                self.assertEqual(self.saved_time(), 600 * moves)

    @unittest.skipIf(RUNNER, "neither Wine nor Node.js can break off a write to a Unix pipe")
    def test_a_signal_saves_though_nobody_reads_the_answers(self) -> None:
        with self.write("commands", EAST + STATE * 5000).open() as commands:
            process = self.start("run", "map", "--save", "save", stdin=commands)
        assert process.stdout
        process.stdout.read(1)
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertEqual(self.saved_time(), 600)

    def test_a_closed_pipe_saves(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.lintel("run", "map", "--save", "save", stdin=EAST, stdout=writer, status=2)
        self.assertEqual(self.saved_time(), 600)

    def test_a_save_that_cannot_be_written_is_refused_before_play(self) -> None:
        self.assert_refused("Cannot write absent/save", "run", "map", "--save", "absent/save", stdin=EAST)

    def test_a_damaged_save_is_refused_and_left(self) -> None:
        self.lintel("run", "map", "--save", "save", stdin=EAST)
        cut = (self.folder / "save").read_bytes()[:-40]
        self.write("save", cut)
        self.assert_refused("^save", "run", "--load", "save", "--save", "save")
        self.assert_refused("^save", "replay", "save")
        self.assertEqual((self.folder / "save").read_bytes(), cut)


class Solve(ProgramTest):
    def test_its_commands_win_each_example(self) -> None:
        for path in (*EXAMPLES.glob("*.toml"), *EXAMPLES.glob("*.txt")):
            if "[[area]]" in path.read_text():
                continue  # a graph has no squares to play on
            with self.subTest(path.name):
                commands = self.output("solve", path, "--seed", 4)
                results = json_lines(self.output("run", path, "--seed", 4, stdin=commands + STATE))
                self.assertEqual(results[-1]["state"]["mode"], "victory")

    def test_a_dungeon_that_cannot_be_won_gives_no_commands(self) -> None:
        self.assert_refused("solve.failed", "solve", "-", stdin=UNFINISHABLE, status=1)


if __name__ == "__main__":
    unittest.main()
