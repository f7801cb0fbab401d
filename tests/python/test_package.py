import doctest
import json
import re
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import lintel

EAST = {"command_type": "move_party", "direction": "east"}


class Package(unittest.TestCase):
    def test_a_report_is_true_only_if_proven(self) -> None:
        self.assertTrue(lintel.check(Path("examples/sluice.toml")))
        report = lintel.check("examples/softlock.toml")
        self.assertFalse(report)
        self.assertEqual((report.verdict, report.diagnostics[0].code), ("softlock", "proof.softlock"))
        self.assertEqual((report.diagnostics[0].x, report.counterexample[0].floor), (4, 1))
        self.assertIn("examples/softlock.toml:", report.text)

    def test_a_host_plays_and_judges_its_own_saves(self) -> None:
        dungeon = lintel.open("tests/cases/host/one_key_two_doors.toml")
        game = dungeon.play(logic_only=True)
        self.assertEqual((game.hint().id, game.hint().path), ("first_key", [(6, 1), (7, 1)]))
        self.assertTrue(game.move_to(7, 1))
        self.assertEqual(game.use().events[0].id, "first_key")
        self.assertEqual(game.complete("first_key").code, "session.command.not_completable")
        self.assertEqual(game.advance(-1).code, "field.invalid")
        saved = game.progress()
        self.assertEqual(saved, lintel.Progress(at=(1, 7, 1), done=["first_key"], crates=[]))
        self.assertEqual(lintel.Progress.from_json(json.loads(json.dumps(asdict(saved)))), saved)
        self.assertEqual(dungeon.check(progress=saved).walkthrough[0].id, "east_door")
        game.move_to(5, 1)
        game.open_door("west")
        self.assertEqual([door.id for door in game.doors() if door.passable], ["west_door"])
        self.assertFalse(dungeon.check(progress=game.progress()).can_be_won)
        self.assertEqual(dungeon.play(progress=saved).hint().status, "winnable")
        self.assertEqual(dungeon.check(progress={"done": ["frist_key"]}).verdict, "invalid")

    def test_a_fix_holds_the_mended_text(self) -> None:
        dungeon = lintel.read("#@.A.a.!#")
        [fix] = dungeon.fix()
        self.assertEqual(fix.sheet, "#@aA...!#")
        self.assertEqual(fix.squares[1], lintel.ChangedSquare("add", 1, 2, 0))
        self.assertEqual(dungeon.fix(have=["a"]), [])

    def test_options_reach_the_check(self) -> None:
        self.assertTrue(lintel.read("#@.A.!#").check(have=["a"]))
        self.assertEqual(lintel.check("examples/mission.dot", budget=1).verdict, "undecided")

    def test_a_drafted_mapping_reads_its_project(self) -> None:
        draft = lintel.draft_mapping("tests/cases/editors/ldtk-relay.ldtk")
        self.assertEqual(draft.questions, 0)
        report = lintel.check("tests/cases/editors/ldtk-relay.ldtk", mapping=draft.text)
        self.assertTrue(report)
        self.assertEqual(
            report.walkthrough[0].editor, {"level": "L", "layer": "things", "object": "e1", "x": 2, "y": 1}
        )

    def test_bytes_may_be_in_any_encoding_that_a_file_may(self) -> None:
        self.assertTrue(lintel.read("#@.!#".encode("utf-16")).check())

    def test_a_failure_is_raised_with_its_diagnostics(self) -> None:
        with self.assertRaisesRegex(lintel.LintelError, "absent.toml: .*No such file") as raised:
            lintel.check("absent.toml")
        self.assertEqual(raised.exception.diagnostics[0].code, "file.unreadable")
        with self.assertRaisesRegex(lintel.LintelError, "gas_trap"):
            lintel.generate(1, set={"gas_trap": 2})
        with self.assertRaises(ValueError):
            lintel.open("examples/sluice.toml\0")

    def test_a_seed_is_a_number_or_its_text(self) -> None:
        for seed in (0, 2**70):
            dungeon = lintel.generate(seed, floors=1, set={"gas_trap": 0.5})
            self.assertEqual(dungeon.seed, str(seed))
            again = lintel.generate(str(seed), floors=1, set={"gas_trap": "0.5"})
            self.assertEqual(dungeon.export("sheet").text, again.export("sheet").text)

    def test_a_room_is_dealt_again(self) -> None:
        first = lintel.generate(1, floors=1, set={"cards_only": True}).export("sheet").text
        again = lintel.generate(2, base=first, reroll="1:1")
        self.assertTrue(again.check())
        self.assertNotEqual(again.export("sheet").text, first)
        self.assertEqual(again.warnings, [])

    def test_exports_are_files_by_name(self) -> None:
        tower = lintel.open("examples/bell_tower.toml")
        self.assertEqual(list(tower.export("svg", name="tour", floor=2).files), ["tour.svg"])
        self.assertEqual(len(tower.export("uvtt").files), 2)
        self.assertIn(b"IEND", tower.export("png", player=True).data)

    def test_a_game_is_won_across_a_save(self) -> None:
        game = lintel.read("#@.!#").play(seed=5)
        self.assertIn("error", game.send({"command_type": "dance"}))
        self.assertTrue(game.send(EAST)["accepted"])
        game = lintel.resume(game.save())
        game.send(EAST)
        self.assertEqual(game.send({"command_type": "get_state"})["state"]["mode"], "victory")

    def test_threads_that_share_a_game_take_turns(self) -> None:
        game = lintel.read("#@.!#").play()
        with ThreadPoolExecutor(4) as pool:
            results = pool.map(game.send, [{"command_type": "advance_time", "n": 1, "unit": "millisecond"}] * 400)
        self.assertEqual(sorted(result["events"][0]["time_ms"] for result in results), list(range(1, 401)))

    def test_its_own_example_holds(self) -> None:
        self.assertEqual(tuple(doctest.testmod(lintel)), (0, 2))

    def test_the_wheel_has_the_librarys_version(self) -> None:
        declared = re.findall(r"project\(lintel VERSION (\S+)", Path("CMakeLists.txt").read_text())
        self.assertEqual(declared, [lintel.__version__])


if __name__ == "__main__":
    unittest.main()
