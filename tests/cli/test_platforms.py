"""What differs from one system to the next: bytes, names of files, pipes, and replacing a file.

LINTEL_REFERENCE names a second program, whose bytes the one under test must give.
"""

import os
import re
import shlex
import signal
import subprocess
import unittest
from pathlib import Path

from program import COMMAND, EXAMPLES, PATIENCE, PROJECT, PROVEN, RUNNER, WIN, ProgramTest, not_under_wine, prize_sheet

REFERENCE = os.environ.get("LINTEL_REFERENCE", "")
NAMES = "подземелье 迷宮 é 🗝"
SLUICE = EXAMPLES / "sluice.toml"
under_wine = unittest.skipUnless(RUNNER == "wine", "is about Windows")


class BytesTest(ProgramTest):
    def bytes_of(self, *arguments: object, stdin: bytes = b"", command: list[str] = COMMAND) -> bytes:
        call = [*command, *map(str, arguments)]
        done = subprocess.run(call, cwd=self.folder, input=stdin, capture_output=True, timeout=PATIENCE)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout


@unittest.skipUnless(REFERENCE, "needs a second program")
class SameBytes(BytesTest):
    def same(self, *arguments: object, stdin: bytes = b"") -> bytes:
        expected = self.bytes_of(*arguments, stdin=stdin, command=[str(Path(REFERENCE).resolve())])
        self.assertTrue(self.bytes_of(*arguments, stdin=stdin) == expected, arguments)
        return expected

    def test_the_golden_seeds(self) -> None:
        calls = re.findall(r"(?m)^(--seed [^:]+):", (PROJECT / "tests/generate/golden_seeds.txt").read_text())
        self.assertGreater(len(calls), 10)
        for call in (*calls, f"--floors 1 --seed '{NAMES}'"):
            self.same("generate", *shlex.split(call))

    def test_each_export_of_the_core(self) -> None:
        self.write("sheet", self.same("generate", "--seed", "Rusty"))
        for form in ("text", "svg", "markdown", "booklet", "json", "tiled", "ldtk", "gltf", "dot", "osrlib"):
            self.same("export", "sheet", "--to", form)

    def test_a_proof_and_a_game(self) -> None:
        self.write("sheet", self.same("generate", "--seed", 3))
        self.same("check", "sheet")
        programs = (COMMAND, [str(Path(REFERENCE).resolve())])
        reports = [self.bytes_of("check", "sheet", "--json", command=each) for each in programs]
        self.assertEqual(*(re.sub(rb'"prove_us": ?\d+', b"", report) for report in reports))
        self.same("run", "sheet", stdin=self.same("solve", "sheet"))


class Pipes(BytesTest):
    def test_no_line_end_is_changed_on_the_way_in_or_out(self) -> None:
        sheet = "# é\r\n[[floor]]\nmap = '#@.!#'\r\n".encode()
        self.assertEqual(self.bytes_of("export", "-", "--to", "sheet", stdin=sheet), sheet)

    def test_a_binary_export_is_the_same_in_a_pipe_and_a_file(self) -> None:
        self.lintel("export", SLUICE, "--to", "gltf", "-o", "sluice.glb")
        self.assertEqual(self.bytes_of("export", SLUICE, "--to", "gltf"), (self.folder / "sluice.glb").read_bytes())

    def test_the_byte_of_control_z_does_not_end_the_input(self) -> None:
        sheet = "# 通\n[[floor]]\nmap = '#@.!#'\n".encode("utf-16")
        self.assertIn(b"\x1a", sheet)
        self.assertIn(b"proven", self.bytes_of("check", "-", stdin=sheet))

    @not_under_wine
    def test_control_c_saves_the_game(self) -> None:
        process = self.start("run", self.write("map", PROVEN).name, "--save", "save")
        assert process.stdin and process.stdout
        process.stdin.write(WIN)
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertIn("log of 1 command", self.output("replay", "save"))


class Paths(ProgramTest):
    def test_a_file_in_any_script_is_written_found_and_named(self) -> None:
        self.lintel("export", SLUICE, "--to", "sheet", "-o", f"{NAMES}/")
        self.lintel("export", f"{NAMES}/sluice.toml", "--to", "tiled", "-o", f"{NAMES}/{NAMES}.tmj")
        written = sorted(path.name for path in (self.folder / NAMES).iterdir())
        self.assertEqual(written, ["sluice.toml", f"{NAMES}-tiles.png", f"{NAMES}.tmj"])
        self.assertIn(f"{NAMES}/{NAMES}.tmj: proven", self.output("check", "."))

    def test_a_deck_finds_its_cards(self) -> None:
        self.lintel("deck", "new", NAMES)
        deck = f"{NAMES}\\deck.toml" if RUNNER == "wine" else f"{NAMES}/deck.toml"
        self.assertIn("ford", self.output("deck", "list", deck))
        self.assertIn(NAMES, self.output("generate", "--deck", deck, "--floors", 1, "--seed", 1))

    def test_a_collection_is_where_the_environment_says(self) -> None:
        self.lintel("run", self.write("prize", prize_sheet()).name, "--collection", f"{NAMES}/cards", stdin=WIN)
        self.assertEqual([path.name for path in (self.folder / NAMES).iterdir()], ["cards"])
        environment = {**os.environ, "LINTEL_COLLECTION": f"{NAMES}/cards"}
        self.assertIn("great_sword", self.output("deck", "collection", env=environment))

    @under_wine
    def test_drives_servers_backslashes_and_wildcards(self) -> None:
        self.write("lintel.toml", '[check]\nhave = ["a"]\n')
        self.write("locked.txt", "#@.A.!#\n")
        server = Path(os.environ["WINEPREFIX"], "dosdevices/unc/server")
        server.mkdir(parents=True, exist_ok=True)
        (server / self.folder.name).symlink_to(self.folder)
        self.addCleanup((server / self.folder.name).unlink)
        for path in (f"Z:{self.folder}/locked.txt", f"//server/{self.folder.name}/locked.txt", "*.txt"):
            self.assertIn("locked.txt: proven", self.output("check", path.replace("/", "\\")))
        self.lintel("export", SLUICE, "--to", "svg", "-o", "maps\\")
        self.assertTrue((self.folder / "maps/sluice.svg").exists())
        self.lintel("export", SLUICE, "--to", "svg", "-o", "NUL")
        self.assertEqual(self.files(), ["lintel.toml", "locked.txt", "maps"])


class Replacing(ProgramTest):
    def test_the_new_file_takes_the_name_and_the_old_one_is_never_written_to(self) -> None:
        os.link(self.write("map.svg", "old"), self.folder / "witness")
        self.assert_refused("file.exists", "export", SLUICE, "--to", "svg", "-o", "map.svg")
        self.lintel("export", SLUICE, "--to", "svg", "-o", "map.svg", "--force")
        self.assertIn("</svg>", (self.folder / "map.svg").read_text())
        self.assertEqual(((self.folder / "witness").read_text(), self.files()), ("old", ["map.svg", "witness"]))

    def test_no_file_of_a_set_is_replaced_unless_all_can_be(self) -> None:
        self.write("map.tmj", "old")
        (self.folder / "map-tiles.png").mkdir()
        self.assert_refused("Is a directory", "export", SLUICE, "--to", "tiled", "-o", "map.tmj", "--force")
        self.assertEqual(((self.folder / "map.tmj").read_text(), self.files()), ("old", ["map-tiles.png", "map.tmj"]))

    def test_games_that_end_together_all_add_their_cards(self) -> None:
        cards = ("moth", "eel", "fire", "shovel")
        for card in cards:
            self.write(card, re.sub(r"rewards = .*", f'rewards = ["builtin:{card}"]', prize_sheet(card)))
        games = [self.start("run", card, "--collection", "mine") for card in cards]
        for game in games:
            assert game.stdin
            game.stdin.write(WIN)
            game.stdin.close()
        self.assertEqual([game.wait(PATIENCE) for game in games], [0] * len(cards))
        for card in cards:
            self.assertIn(f"builtin:{card}", (self.folder / "mine").read_text())


if __name__ == "__main__":
    unittest.main()
