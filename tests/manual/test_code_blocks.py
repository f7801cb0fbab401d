"""Follows each page as its reader would: from the top, in a new folder that has the examples.

docs/contributing.md says how each kind of code block is written.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from pages import PAGES, PROJECT, Block, blocks_of

PROGRAM = Path(os.environ["LINTEL"]).resolve()
# Ends a command that hangs. No test measures time.
PATIENCE = 120
# These build or install Lintel, which other stages of CI do.
BUILDS = re.compile(r"(^|&& |=\S+ )(make|cmake|ctest|git|sudo|apt|pip|pipx|npm|npx|vcpkg|wine|scripts/\S+) ")
STUDIO = '<script id="dungeon" type="application/json">null</script>'
# For each kind of TOML that no command of its page reads: a command that must accept it.
READERS = {
    "sheet": "lintel check --strict {}",
    "card": "lintel deck check --strict {}",
    "deck": "lintel deck check --strict {}",
    "mapping": "lintel check examples/plain_grid.txt --mapping {}",
    "party": "lintel run examples/sluice.toml --party {}",
}


def pattern_of(shown: str) -> str:
    """A line of three dots stands for any lines, and three dots within a line for any text."""
    lines = (line.rstrip() for line in shown.splitlines())
    return "".join(
        r"(.*\n)*" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + r" *\n"
        for line in lines
    )


def lines_of(text: str) -> str:
    return "\n".join(line.strip() for line in text.splitlines())


class Reader:
    def __init__(self, test: unittest.TestCase, folder: Path) -> None:
        self.test = test
        self.folder = folder
        self.printed = ""
        shutil.copytree(PROJECT / "examples", folder / "examples", ignore=shutil.ignore_patterns("node_modules"))
        self.write("build/studio.html", STUDIO)
        (folder / "build/lintel").symlink_to(PROGRAM)
        self.environment = os.environ | {
            "PATH": f"{folder / 'build'}{os.pathsep}{os.environ['PATH']}",
            "BROWSER": "true",
            "LINTEL_COLLECTION": str(folder / "collection.toml"),
            "LINTEL_STUDIO": str(folder / "build/studio.html"),
            "PROJECT": str(PROJECT),
            "PYTHON": sys.executable,
        }

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def run(self, command: str, status: int | None = 0) -> int:
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=self.environment,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        self.printed = done.stdout
        if status is not None:
            self.test.assertEqual(done.returncode, status, f"{command}\n{self.printed}")
        return done.returncode

    def type_twice(self, command: str, shown: str | None = None) -> None:
        """A command may fail only if the page shows how it does."""
        if BUILDS.search(command):
            return
        status = self.run(command, 0 if shown is None else None)
        if shown is not None:
            self.expect(shown)
        self.run(command, status)

    def expect(self, shown: str) -> None:
        if not re.fullmatch(pattern_of(shown), self.printed):
            self.test.fail(f"The page shows:\n{shown}\nThe program prints:\n{self.printed}")

    def follow(self, block: Block) -> None:
        if "file" in block.tags:
            self.write(block.tags["file"], block.text)
        elif "from" in block.tags:
            source = (PROJECT / block.tags["from"]).read_text(encoding="utf-8")
            self.test.assertIn(lines_of(block.text), lines_of(source))
        elif block.language == "sh":
            for command in filter(None, block.text.replace("\\\n", "").splitlines()):
                self.type_twice(command)
        elif block.language == "console":
            self.test.assertTrue(block.text.startswith("$ "))
            for session in re.split(r"^\$ ", block.text, flags=re.M)[1:]:
                command, _, shown = session.partition("\n")
                self.type_twice(command, shown)
        elif block.language == "toml":
            self.read_toml(block)
        elif block.language == "yaml":
            self.follow_yaml(block.text)
        elif block.language in ("python", "c", "cpp"):
            self.run_program(block)
        elif block.language == "text":
            if "output" in block.tags:
                self.expect(block.text)
        else:
            # js/test/manual.test.js runs the one, and `make test-packages` builds with the other.
            self.test.assertIn(block.language, ("js", "cmake"), "Nothing tests this block.")

    def read_toml(self, block: Block) -> None:
        kind = next(iter(block.tags), "card" if block.text.startswith("card = ") else "sheet")
        self.write("shown.toml", block.text)
        self.run(READERS[kind].format("shown.toml"))
        (self.folder / "shown.toml").unlink()

    def follow_yaml(self, text: str) -> None:
        steps = re.findall(r"run: (.*)", text)
        hooks = re.findall(r"- id: .*\n", text)
        self.test.assertTrue(steps or hooks, "Nothing tests this block.")
        for step in steps:
            self.type_twice(step)
        for hook in hooks:
            self.test.assertIn(hook, (PROJECT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))

    def run_program(self, block: Block) -> None:
        self.write(f"shown.{block.language}", block.text)
        if block.language == "python":
            command = '"$PYTHON" -B shown.python'
        else:
            compiler = '"$CXX" -x c -std=c99' if block.language == "c" else '"$CXX" -std=c++17'
            library = '-x none "$LINTEL_LIBRARY" -Wl,-rpath,"$(dirname "$LINTEL_LIBRARY")"'
            self.run(f'{compiler} -Wall -Werror -I"$PROJECT/include" shown.{block.language} {library} -o shown')
            command = "./shown"
        self.run(command)
        self.run(command)


class CodeBlocks(unittest.TestCase):
    def test_each_does_what_its_page_says(self) -> None:
        chosen = os.environ.get("LINTEL_PAGES", "").split()
        for page in PAGES:
            if chosen and page.name not in chosen:
                continue
            with tempfile.TemporaryDirectory() as folder:
                reader = Reader(self, Path(folder))
                for block in blocks_of(page):
                    with self.subTest(block.where):
                        reader.follow(block)
