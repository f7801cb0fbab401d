"""Proves a long run of seeds, and has the bot play the first of them, all through the command line.

usage: soundness.py [PROGRAM] [--prove N] [--play N] [-- OPTIONS OF GENERATE]

Each game is dealt, solved, and then played again from the printed commands alone. The status is 1 unless every seed is
proven with no warnings and every game is won, 9 in 10 of them without a death and most within par.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def output_of(*command: object, given: str = "") -> str:
    """A fault of the dungeon (status 1) shows in the output, so it is left to the caller."""
    done = subprocess.run(list(map(str, command)), input=given, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{command} exited {done.returncode}:\n{done.stderr}")
    return done.stdout


def tally_of(lintel: Path, options: list[str], seed: int) -> Json | None:
    """None unless the bot's commands are all accepted, and win."""
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "dungeon.toml"
        output_of(lintel, "generate", "--seed", seed, *options, "-o", sheet)
        commands = output_of(lintel, "solve", sheet, "--seed", seed) + '{"command_type": "get_state"}\n'
        answers = output_of(lintel, "run", sheet, "--seed", seed, given=commands)
    results = [json.loads(line) for line in answers.splitlines()]
    tally: Json | None = results[-1]["state"]["tally"]
    return tally if all(result["accepted"] for result in results) else None


def report(what: str, seeds: int, failed: list[int]) -> None:
    print(f"{what}: {seeds - len(failed):,} of {seeds:,}" + (f"; not {failed[:10]}" if failed else ""), flush=True)


def prove(lintel: Path, options: list[str], seeds: int) -> bool:
    rows = [json.loads(line) for line in output_of(lintel, "survey", "--seeds", f"1..{seeds}", *options).splitlines()]
    sound = {int(row["seed"]) for row in rows if row["verdict"] == "proven" and row["warnings"] == 0}
    report("Proven with no warnings", seeds, [seed for seed in range(1, seeds + 1) if seed not in sound])
    caverns = sum(any(floor.get("layout") == "cavern" for floor in row["floors"]) for row in rows)
    print(f"  with a cavern: {caverns:,}")
    return len(sound) == seeds


def play(lintel: Path, options: list[str], seeds: int) -> bool:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tallies = list(pool.map(partial(tally_of, lintel, options), range(1, seeds + 1)))
    report("Won by the bot", seeds, [seed for seed, tally in enumerate(tallies, 1) if tally is None])
    wins = [tally for tally in tallies if tally is not None]
    if not wins:
        return False
    unscathed = sum(tally["deaths"] == 0 for tally in wins)
    quick = sum(tally["beat_par"] for tally in wins)
    share = statistics.median(tally["won_at_ms"] / tally["par_ms"] for tally in wins)
    print(f"  without a death: {unscathed:,}\n  within par: {quick:,}, taking {share:.0%} of it in the median game")
    return len(wins) == seeds and unscathed * 10 >= seeds * 9 and quick * 2 > seeds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", nargs="?", type=Path, default=Path(__file__).resolve().parents[1] / "build/lintel")
    parser.add_argument("--prove", type=int, default=10_000, metavar="N")
    parser.add_argument("--play", type=int, default=1_000, metavar="N")
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    call, options = parser.parse_args(words[:end]), words[end + 1 :]
    lintel = call.program.resolve()
    is_proven = call.prove == 0 or prove(lintel, options, call.prove)
    is_won = call.play == 0 or play(lintel, options, call.play)
    return 0 if is_proven and is_won else 1


if __name__ == "__main__":
    sys.exit(main())
