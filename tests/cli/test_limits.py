"""At each limit a dungeon is proven within 2 GB, and just over it the refusal names the limit."""

import re
import resource
import runpy
import unittest

from program import PROJECT, ProgramTest


def within_2_gb() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))


def within_400_mb() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))


def tower(floors: int, width: int, height: int, fill: str = ".") -> str:
    """Floors of one size, with a way in at the top left and a way on beside it."""
    sheet = ""
    for floor in range(1, floors + 1):
        first = ("@" if floor == 1 else "<") + ("!" if floor == floors else ">") + fill * (width - 2)
        sheet += "[[floor]]\nmap = '''\n" + first + "\n" + (fill * width + "\n") * (height - 1) + "'''\n"
    return sheet


def nested(depth: int) -> str:
    """The sheet and its props are the first two."""
    return f"props.deep = {'[' * (depth - 2)}{']' * (depth - 2)}\n" + tower(1, 2, 1)


ONE_MORE = "[[floor]]\nmap = '^'\n"


class Limits(ProgramTest):
    def assert_holds(self, limit: str, at: str, over: str) -> None:
        self.assertIn("proven", self.output("check", self.write("at", at), preexec_fn=within_2_gb))
        self.assert_refused(f"limit of {limit}", "check", self.write("over", over))

    def test_floors(self) -> None:
        self.assert_holds("256 floors", tower(256, 2, 1), tower(257, 2, 1))

    def test_a_floors_sides(self) -> None:
        self.assert_holds("1024 x 1024", tower(1, 1024, 1024), tower(1, 1025, 2))

    def test_squares(self) -> None:
        self.assert_holds("8000000 squares", tower(8, 1000, 1000), tower(8, 1000, 1000) + ONE_MORE)
        self.lintel("export", "at", "--to", "json", "-o", "out", preexec_fn=within_2_gb)
        self.assert_refused("limit of 1048576 for an osrlib export", "export", "at", "--to", "osrlib")

    def test_things(self) -> None:
        self.assert_holds("100000 things", tower(1, 1000, 100, "+"), tower(1, 1000, 100, "+") + ONE_MORE)

    def test_a_graph_of_a_thousand_areas_is_decided_within_the_default_budget(self) -> None:
        world = runpy.run_path(str(PROJECT / "bench/peers/metroidvania.py"))["world"]()
        self.assertRegex(self.output("check", "-", stdin=world), r"^\S+ proven")
        without_a_station = re.sub(r'(id = "a720"\nthings = ).*', r"\1[]", world)
        self.assertIn("proof.softlock", self.output("check", "-", stdin=without_a_station, status=1))

    def test_a_save_over_its_limit_is_not_read(self) -> None:
        with self.write("save", "").open("r+") as save:
            save.truncate(512 * 2**20 + 1)
            for name in ("save", "-"):
                messages = self.start("replay", name, stdin=save, preexec_fn=within_400_mb).communicate()[1]
                self.assertIn("limit of 512 MiB. [limit.file]", messages)

    def test_nesting(self) -> None:
        self.assert_holds("64 deep", nested(64), nested(65))

    def test_huge_numbers(self) -> None:
        for number, status in ((2**63 - 1, 1), (-(2**63), 1), ("1e308", 1), (2**64, 2)):
            for use in (
                "thing = [{{ piece = 'lever', id = 'a', at = [{0}, {0}] }}]",
                "room = [{{ rects = [[0, 0, {0}, {0}]] }}]",
            ):
                with self.subTest(use.format(number)):
                    report = self.lintel("check", "-", stdin=tower(1, 2, 1) + use.format(number), status=status)
                    self.assertRegex("".join(report), r":5:\d+: error")


if __name__ == "__main__":
    unittest.main()
