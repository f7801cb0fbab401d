"""Runs the program under test, which LINTEL names, in a folder of its own.

LINTEL_RUNNER is `wine` or `node` for a program that needs one. Such a build has no Cairo, and a test that meets an
export which needs it is skipped.
"""

import json
import os
import pty
import resource
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
EXAMPLES = PROJECT / "examples"
PROGRAM = Path(os.environ.get("LINTEL", PROJECT / "build/lintel")).resolve()
RUNNER = os.environ.get("LINTEL_RUNNER", "")
COMMAND = [RUNNER, str(PROGRAM)] if RUNNER else [str(PROGRAM)]
# Ends a test that hangs. No test measures time.
PATIENCE = 120

PROVEN = "#########\n#@.a.A.!#\n#########\n"
SOFTLOCK = "#############\n#...=.@%.=.!#\n#############\n"
UNFINISHABLE = "#########\n#@.A.a.!#\n#########\n"
INVALID = "#########\n#@..7..!#\n#########\n"
WIN = '{"command_type": "move_party", "direction": "east"}\n'

not_under_wine = unittest.skipIf(RUNNER == "wine", "needs the links, devices, modes or signals of POSIX")


def prize_sheet(name: str = "Prize") -> str:
    return f"""
name = "{name}"
[[party]]
par_seconds = 60
rewards = ["builtin:moth", "builtin:eel", "builtin:great_sword", "builtin:fire", "builtin:shovel"]
[[floor]]
map = "@!"
"""


def json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def file_size_limit(size: int) -> Callable[[], None]:
    """For `preexec_fn`: a write fails part of the way through, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, *arguments: object, **options: Any) -> "subprocess.Popen[str]":
        piped = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if RUNNER and "preexec_fn" in options:
            self.skipTest(f"the limit would be on {RUNNER} itself")
        command = [*COMMAND, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=self.folder, encoding="utf-8", **(piped | options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def lintel(self, *arguments: object, stdin: str = "", status: int = 0, **options: Any) -> tuple[str, str]:
        """Standard output and standard error, once the exit status is as expected."""
        process = self.start(*arguments, **options)
        output, messages = process.communicate(stdin, timeout=PATIENCE)
        if RUNNER and "[export.unavailable]" in (messages or ""):
            self.skipTest("needs Cairo")
        self.assertEqual(process.returncode, status, messages)
        return output, messages

    def output(self, *arguments: object, **options: Any) -> str:
        return self.lintel(*arguments, **options)[0]

    def assert_refused(self, cause: str, *arguments: object, status: int = 2, **options: Any) -> None:
        output, messages = self.lintel(*arguments, status=status, **options)
        self.assertFalse(output)
        self.assertRegex(messages, cause)

    @not_under_wine
    def on_terminal(self, *arguments: object, status: int = 0, **variables: str) -> str:
        """What a terminal shows of a call that prints little."""
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, device)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.lintel(*arguments, status=status, stdout=device, stderr=device, env=environment)
        os.write(device, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(screen, 4096)
        return shown.decode()
