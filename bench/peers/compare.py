"""Runs Lintel and its peers on this machine, one after the other, and prints the ratios.

usage: compare.py [PROGRAM]

Each figure is the best of several runs. Times are CPU times, but for the searches, which each program times itself,
and the comparison of threads. Those want an idle machine.
"""

import json
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from families import FAMILIES
from metroidvania import world

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
SCALE = PROJECT / "tests/cases/scale"
LINTEL = Path(sys.argv[1] if len(sys.argv) > 1 else PROJECT / "build/lintel").resolve()


class Run(NamedTuple):
    output: str
    cpu: float
    wall: float
    megabytes: float


class Row(NamedTuple):
    work: str
    ours: str
    base: str
    ratio: str
    target: str
    met: bool


def run(*command: object, folder: Path = PROJECT, statuses: tuple[int, ...] = (0,), piped: str = "") -> Run:
    # GNU time is there for the memory: a child of Python would start out with Python's own peak.
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    timed = ["time", "-f", "\n%M", *map(str, command)]
    done = subprocess.run(timed, cwd=folder, input=piped, capture_output=True, text=True)
    wall, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in statuses:
        sys.exit(f"{command} exited {done.returncode}:\n{done.stderr}")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Run(done.stdout, cpu, wall, int(done.stderr.split()[-1]) / 1024)


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("us", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def faster(work: str, ours: float, peer: str, theirs: float, target: float) -> Row:
    ratio = theirs / ours
    return Row(
        work, duration(ours), f"{peer} {duration(theirs)}", f"{ratio:,.2f}x faster", f"{target:,}x", ratio >= target
    )


def checks_of(graph: Path, count: int) -> list[Run]:
    return [run(LINTEL, "check", graph, "--json", statuses=(0, 1, 3)) for _ in range(count)]


def spin_search(model: Path) -> tuple[float, bool]:
    """The time of SPIN's search alone, without compiling its verifier, and whether it found a dead end."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("spin", "-a", model, folder=folder)
        run("cc", "-O2", "-w", "-DSAFETY", "-DNOCLAIM", "-o", "pan", "pan.c", folder=folder)
        outputs = [run("./pan", "-n", folder=folder).output for _ in range(3)]
    seconds = min(float(re.findall(r"elapsed time (\S+) seconds", output)[0]) for output in outputs)
    return seconds, "errors: 0" not in outputs[0]


def against_spin() -> Iterator[Row]:
    for model in sorted(SCALE.glob("*.pml")):
        reports = [json.loads(check.output) for check in checks_of(model.with_suffix(".dot"), 20)]
        theirs, stranded = spin_search(model)
        if reports[0]["verdict"] != ("softlock" if stranded else "proven"):
            sys.exit(f"SPIN and Lintel disagree on {model.stem}")
        ours = min(report["stats"]["prove_us"] for report in reports) / 1e6
        yield faster(f"Prove {model.stem}", ours, "SPIN", theirs, 1000)


def rumur_search(model: str, folder: Path) -> float | None:
    """The CPU time of Rumur's verifier, without compiling it. Nothing, if it takes over ten seconds."""
    (folder / "model.m").write_text(model)
    run("rumur", "--threads", 1, "--deadlock-detection", "off", "--output", "model.c", "model.m", folder=folder)
    run("cc", "-O2", "-w", "-std=c11", "-march=native", "-o", "model", "model.c", "-lpthread", folder=folder)
    search = run("sh", "-c", "ulimit -t 10; ./model", folder=folder, statuses=(0, 137, 152))
    return search.cpu if "No error found" in search.output else None


def check_family(sheet: str, folder: Path) -> tuple[Run, float]:
    """The whole process, and the time of its proof."""
    (folder / "level.toml").write_text(sheet)
    best = min(checks_of(folder / "level.toml", 3), key=lambda check: check.cpu)
    report = json.loads(best.output)
    if report["verdict"] != "proven":
        sys.exit(f"A level that is safe was found {report['verdict']}")
    return best, min(best.cpu, report["stats"]["prove_us"] / 1e6)


def against_rumur() -> Iterator[Row]:
    """Each family at the largest even size that Rumur finishes, and then at 100."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for family, make in FAMILIES.items():
            size, theirs = 0, 0.0
            while (seconds := rumur_search(make(size + 2).model, folder)) is not None:
                size, theirs = size + 2, seconds
            yield faster(f"Prove {family}-{size}", check_family(make(size).sheet, folder)[1], "Rumur", theirs, 1)
            large = check_family(make(100).sheet, folder)[0]
            ours = f"{duration(large.cpu)}, {large.megabytes:.0f} MB"
            yield Row(f"Check {family}-100", ours, "", "", "2 s, 500 MB", large.cpu < 2 and large.megabytes < 500)


def large_graphs() -> Iterator[Row]:
    for graph in sorted(SCALE.glob("*.dot")):
        if not graph.with_suffix(".pml").exists():
            best = min(checks_of(graph, 3), key=lambda check: check.cpu)
            verdict = json.loads(best.output)["verdict"]
            met = verdict != "undecided" and best.cpu < 0.1 and best.megabytes < 100
            ours = f"{duration(best.cpu)}, {best.megabytes:.0f} MB"
            yield Row(f"Check {graph.stem}: {verdict}", ours, "", "", "0.1 s, 100 MB", met)


def mechanisms() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        graph = Path(name) / "metroidvania-1000.toml"
        graph.write_text(world())
        for sheet in (*sorted((PROJECT / "tests/cases/mechanisms").glob("*-60.toml")), graph):
            best = min(checks_of(sheet, 3), key=lambda check: check.cpu)
            verdict = json.loads(best.output)["verdict"]
            met = verdict != "undecided" and best.cpu < 2
            yield Row(f"Check {sheet.stem}: {verdict}", duration(best.cpu), "", "", "2 s", met)


def survey(seeds: int, *options: object, jobs: int = 1) -> Run:
    """Generates, stocks and proves. The times are for one seed, and include its share of starting the program."""
    runs = [run(LINTEL, "survey", "--seeds", f"1..{seeds}", "--jobs", jobs, *options) for _ in range(3)]
    return Run("", min(each.cpu for each in runs) / seeds, min(each.wall for each in runs) / seeds, runs[0].megabytes)


def against_rot_js() -> Iterator[Row]:
    """Both run warm, in one process. A survey would not do, since it also writes and measures a walkthrough."""
    for work, benchmark in (
        ("Generate, stock and prove a 48 x 48 floor", "one_floor_without_story"),
        ("The same, with its story", "one_floor"),
    ):
        theirs = float(run("node", "digger.js", folder=HERE).output)
        options = (f"--benchmark_filter=deal_dungeon/{benchmark}$", "--benchmark_repetitions=3")
        rounds = json.loads(run(LINTEL.with_name("lintel_bench"), *options, "--benchmark_format=json").output)
        ours = min(each["cpu_time"] for each in rounds["benchmarks"] if each["run_type"] == "iteration") / 1e3
        yield faster(work, ours, "rot.js", theirs, 2)


def tenfold(work: str, small: Run, large: Run) -> Iterator[Row]:
    ratio = large.cpu / small.cpu
    yield Row(f"{work}: time", duration(large.cpu), duration(small.cpu), f"{ratio:.1f}x", "15x at most", ratio <= 15)
    ratio = large.megabytes / small.megabytes
    sizes = f"{large.megabytes:.0f} MB", f"{small.megabytes:.0f} MB"
    yield Row(f"{work}: memory", *sizes, f"{ratio:.1f}x", "15x at most", ratio <= 15)


def proof_scaling() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        sheet = Path(name) / "dungeon.toml"

        def generate(*options: object) -> Run:
            return run(LINTEL, "generate", "--seed", 1, *options, "--force", "-o", sheet)

        def check(*options: object) -> Run:
            generate(*options)
            return min(checks_of(sheet, 3), key=lambda each: each.cpu)

        halls = ("--floors", 1, "--layout", "halls", "--size")
        towers = [generate("--size", "176x176", "--floors", floors) for floors in (13, 128)]
        for work, small, large in (
            ("Check 250 floors against 25", check("--floors", 25), check("--floors", 250)),
            ("Check 1000 x 1000 against 316 x 316", check(*halls, "316x316"), check(*halls, "1000x1000")),
            ("Generate 128 floors against 13", towers[0], towers[1]),
        ):
            ratio = large.cpu / small.cpu
            yield Row(work, duration(large.cpu), duration(small.cpu), f"{ratio:.1f}x", "15x at most", ratio <= 15)


def against_ourselves() -> Iterator[Row]:
    yield from tenfold("100 floors against 10", survey(100, "--floors", 10), survey(10, "--floors", 100))
    small, large = survey(1000, "--floors", 1), survey(100, "--floors", 1, "--size", "152x152")
    yield from tenfold("152 x 152 against 48 x 48", small, large)
    yield faster("Survey on two threads, for each seed", survey(600, jobs=2).wall, "one thread", survey(600).wall, 1.8)


def through_pipes() -> Iterator[Row]:
    """`lintel run` between two pipes, beside the least that any program does: jq, echoing the same lines."""
    east, west = ({"command_type": "move_party", "direction": way} for way in ("east", "west"))
    lap: list[object] = [east, east, east, {"command_type": "open_door", "direction": "east"}, east, west]
    lap += [{"command_type": "close_door", "direction": "east"}, west, west]
    lap += [{"command_type": "set_flag", "key": "lap", "value": True}]
    count = 300_000
    strides = [{"command_type": "stride", "toward": [-1, number], "ms": 16} for number in range(count)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hall.txt").write_text("#...###\n#@..+.!\n#...###\n")
        for work, commands in (("a lap, again and again", lap * (count // len(lap))), ("no two alike", strides)):
            lines = "".join(json.dumps(command) + "\n" for command in commands)
            ours = count / min(run(LINTEL, "run", "hall.txt", folder=folder, piped=lines).cpu for _ in range(3))
            theirs = count / run("jq", "-c", ".", piped=lines).cpu
            figures = f"{ours:,.0f} a second", f"jq {theirs:,.0f}", f"{ours / theirs:.2f}x faster"
            yield Row(f"Commands: {work}", *figures, "500,000", ours >= 500_000)


def main() -> None:
    if missing := [tool for tool in ("time", "spin", "rumur", "jq", "cc", "node") if not shutil.which(tool)]:
        sys.exit(f"Not on PATH: {', '.join(missing)}")
    line = "| {:<42} | {:>16} | {:>18} | {:>17} | {:>13} | {:<6} |"
    print(line.format("Work", "Lintel", "Against", "Ratio", "Target", ""))
    print(line.format(*["---"] * 6))
    proofs = (against_spin, against_rumur, large_graphs, mechanisms, proof_scaling)
    for comparison in (*proofs, against_rot_js, against_ourselves, through_pipes):
        for row in comparison():
            print(line.format(*row[:-1], "met" if row.met else "MISSED"), flush=True)


if __name__ == "__main__":
    main()
