import re
import unittest

from program import EXAMPLES, INVALID, PATIENCE, ProgramTest, json_lines

SMALL = ("--floors", 1, "--size", "32x32")


class Generate(ProgramTest):
    def test_its_sheet_is_proven_with_no_warning(self) -> None:
        self.assertEqual(self.lintel("generate", "--seed", "Rusty", *SMALL, "-o", "sheet"), ("", ""))
        self.lintel("check", "sheet", "--strict")

    def test_a_fresh_seed_is_printed_and_gives_the_sheet_again(self) -> None:
        sheet, messages = self.lintel("generate", *SMALL)
        [seed] = re.findall(r"^Seed: (\d+)$", messages)
        self.assertEqual(self.output("generate", *SMALL, "--seed", seed), sheet)
        self.assertNotEqual(self.output("generate", *SMALL), sheet)

    def test_a_decks_seed_card_decides_unless_a_seed_is_given(self) -> None:
        (self.folder / "cards").mkdir()
        self.write("cards/mine.toml", 'card = "seed"\nname = "Mossy"\n')
        self.write("deck.toml", 'name = "Mine"\ncards = ["builtin:all", "cards/*.toml"]\n')
        self.assertIn("Seed: Mossy", self.lintel("generate", *SMALL, "--deck", "deck.toml")[1])
        self.assertNotIn("Mossy", self.output("generate", *SMALL, "--deck", "deck.toml", "--seed", 5))

    def test_a_broken_card_is_quoted(self) -> None:
        self.write("mine.toml", 'card = "seed"\nname = "Mossy"\nwieght = 3\n')
        self.write("deck.toml", 'name = "Mine"\ncards = ["builtin:all", "mine.toml"]\n')
        self.assert_refused(r"(?s)mine\.toml:3:1: error.*wieght = 3", "generate", "--deck", "deck.toml", status=1)

    def test_a_sheet_is_stocked_and_its_faults_are_its_own(self) -> None:
        self.assertIn("Keeper's vault", self.output("generate", "--seed", 1, "--from", EXAMPLES / "sluice.toml"))
        self.assert_refused("bad:2:5: error", "generate", "--from", self.write("bad", INVALID).name, status=1)
        self.assert_refused("empty", "generate", "--from", self.write("void", ""))

    def test_stocking_keeps_all_that_was_typed_outside_the_map(self) -> None:
        top = ["# for Friday", "name = 'Crypt' # ask about the boss", "[[floor]]", "legend.X = 'dark' # later"]
        rooms = "#....#.........#.........#....#"
        rows = ["#" * 31, *[rooms] * 6, "#@...+.........+.........+...!#", "#" * 31]
        (self.folder / "mine.toml").write_text("\n".join([*top, "map = '''", *rows, "'''", ""]))
        stocked = self.output("generate", "--seed", 1, "--from", "mine.toml")
        self.assertEqual([line for line in stocked.splitlines() if line in top], top)
        self.assertNotIn("\n".join(rows), stocked)
        self.assertIn("proven", self.output("check", "-", "--strict", stdin=stocked))

    def test_a_bad_request_is_refused_by_name_and_writes_nothing(self) -> None:
        for cause, *options in (
            ("256", "--floors", "257"),
            ("1024|1,024", "--size", "1025x48"),
            ("huge", "--size", "huge"),
            ("gas_trap", "--set", "gas_trap=2"),
            ("gas_trap", "--without", "gas_trp"),
            ("absent", "--deck", "absent"),
        ):
            with self.subTest(options):
                self.assert_refused(cause, "generate", "--seed", 1, "-o", "sheet", *options)
        self.assertEqual(self.files(), [])


class Survey(ProgramTest):
    def test_rows_come_in_seed_order_whatever_the_threads(self) -> None:
        alone = self.lintel("survey", "--seeds", "8..15", *SMALL, "--jobs", 1)
        self.assertEqual([int(row["seed"]) for row in json_lines(alone[0])], list(range(8, 16)))
        self.assertEqual(self.lintel("survey", "--seeds", "8..15", *SMALL, "--jobs", 5), alone)

    def test_where_keeps_the_rows_that_meet_it(self) -> None:
        rows = json_lines(self.output("survey", "--seeds", "1..6", *SMALL))
        most = max(row["floors"][0]["rooms"] for row in rows)
        kept = json_lines(self.output("survey", "--seeds", "1..6", *SMALL, "--where", f"rooms>={most}"))
        self.assertEqual(kept, [row for row in rows if row["floors"][0]["rooms"] == most])
        self.assertLess(len(kept), len(rows))

    def test_a_bad_range_is_refused(self) -> None:
        for seeds in ("9..1", "1..", "..", "a..b", "1...5", "1-5", "0.." + "9" * 20):
            with self.subTest(seeds):
                self.assert_refused("--seeds takes a range", "survey", "--seeds", seeds)

    def test_a_refusal_on_many_threads_is_reported_once(self) -> None:
        messages = self.lintel("survey", "--seeds", "1..50", "--layout", "nonesuch", "--jobs", 4, status=2)[1]
        self.assertEqual(messages.count("error"), 1)

    def test_an_endless_survey_ends_with_its_reader(self) -> None:
        process = self.start("survey", "--seeds", f"0..{2**63 - 1}", *SMALL, "--jobs", 2)
        assert process.stdout
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 2)


if __name__ == "__main__":
    unittest.main()
