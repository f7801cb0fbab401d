"""The `lintel` command, which `python -m lintel` also runs: the program that the wheel holds."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def main() -> None:
    program = str(Path(__file__).with_name("lintel"))
    if sys.platform == "win32":
        # Windows cannot put one program in another's place. Ctrl-C reaches both, and is the program's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([f"{program}.exe", *sys.argv[1:]]))
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
