"""Whatever happens while a file is written, the file is the old one or the new one."""

import os
import signal
import unittest
from pathlib import Path

from program import EXAMPLES, PROJECT, RUNNER, WIN, ProgramTest, file_size_limit, prize_sheet

SHIM = Path(os.environ.get("LINTEL_DIE_WHILE_WRITING", PROJECT / "build/tests/cli/libdie_while_writing.so")).resolve()
WRITERS: dict[str, tuple[object, ...]] = {
    "sheet": ("generate", "--seed", 1, "--floors", 1, "--force", "-o", "file"),
    "export": ("export", EXAMPLES / "sluice.toml", "--to", "svg", "--force", "-o", "file"),
    "save": ("run", EXAMPLES / "sluice.toml", "--force", "--save", "file"),
}


def dying_by(stop: signal.Signals) -> dict[str, str]:
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(SHIM), "DIE_BY": str(stop.value), "ASAN_OPTIONS": sanitizer}


class Mishaps(ProgramTest):
    def test_a_full_disk_leaves_the_old_file_and_nothing_else(self) -> None:
        for name, call in WRITERS.items():
            with self.subTest(name):
                path = self.write("file", "old")
                self.assert_refused("Cannot write file", *call, preexec_fn=file_size_limit(100))
                self.assertEqual((path.read_text(), self.files()), ("old", ["file"]))

    def test_a_full_disk_leaves_no_part_of_a_set_of_files(self) -> None:
        call = ("export", EXAMPLES / "bell_tower.toml", "--to", "foundry", "-o")
        self.lintel(*call, "whole")
        largest = max(path.stat().st_size for path in self.folder.glob("whole/*"))
        self.assert_refused("Cannot write", *call, "cut", preexec_fn=file_size_limit(largest - 1))
        self.assertEqual(list(self.folder.glob("cut/*")), [])

    @unittest.skipUnless(SHIM.exists() and not RUNNER, "needs Linux's LD_PRELOAD")
    def test_a_kill_leaves_the_old_file(self) -> None:
        for name, call in WRITERS.items():
            with self.subTest(name):
                path = self.write("file", "old")
                self.lintel(*call, env=dying_by(signal.SIGKILL), status=-signal.SIGKILL)
                self.assertEqual(path.read_text(), "old")

    @unittest.skipUnless(SHIM.exists() and not RUNNER, "needs Linux's LD_PRELOAD")
    def test_a_kill_leaves_the_old_collection(self) -> None:
        old = (PROJECT / "tests/fixtures/collection-1.toml").read_text()
        path = self.write("mine.toml", old)
        call = ("run", self.write("prize.toml", prize_sheet()), "--collection", path)
        self.lintel(*call, stdin=WIN, env=dying_by(signal.SIGKILL), status=-signal.SIGKILL)
        self.assertEqual(path.read_text(), old)

    def test_a_closed_pipe_loses_neither_the_game_nor_its_cards(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        call = ("run", self.write("prize.toml", prize_sheet()), "--save", "game.json", "--collection", "mine.toml")
        self.lintel(*call, stdin=WIN, stdout=writer, status=2)
        self.assertIn("log of 1 command", self.output("replay", "game.json"))
        self.assertIn("builtin:moth", (self.folder / "mine.toml").read_text())

    @unittest.skipUnless(SHIM.exists() and not RUNNER, "needs Linux's LD_PRELOAD")
    def test_a_request_to_stop_waits_for_the_new_file(self) -> None:
        path = self.write("file", "old")
        self.lintel(*WRITERS["sheet"], env=dying_by(signal.SIGTERM), status=-signal.SIGTERM)
        self.assertEqual((path.read_text(), self.files()), (self.output(*WRITERS["sheet"][:-2]), ["file"]))


if __name__ == "__main__":
    unittest.main()
