import unittest

from program import PROJECT, WIN, ProgramTest, file_size_limit, json_lines, prize_sheet

FIXTURES = PROJECT / "tests/fixtures"


class Decks(ProgramTest):
    def test_a_new_deck_is_valid_and_its_room_is_dealt(self) -> None:
        self.output("deck", "new", "halls")
        self.assertIn("halls: valid", self.output("deck", "check", "halls", "--strict"))
        self.assertIn('name = "Ford"', self.output("generate", "--deck", "halls", "--seed", 1))

    def test_a_broken_card_is_named_with_its_line(self) -> None:
        self.output("deck", "new", ".")
        self.write("rooms/bad.toml", 'card = "room"\nname = "Bad"\nmap = """\n...\n.7.\n"""\n')
        self.assertRegex(self.output("deck", "check", status=1), r"rooms/bad.toml:5:2: error: .*\n +5 \| \.7\.")
        self.assertIn("rooms/bad.toml:5:2", self.output("deck", "check", "rooms/bad.toml", status=1))
        self.assert_refused("rooms/bad.toml:5:2", "generate", "--deck", "deck.toml", status=1)

    def test_check_says_what_a_deck_lacks(self) -> None:
        self.write("deck.toml", 'cards = ["builtin:starter"]\nwithout = ["builtin:goblin", "builtin:arena"]\n')
        report = self.output("deck", "check", status=1)
        self.assertIn("14 general puzzles; 15 are needed", report)
        self.assertIn("0 walking monsters; 1 is needed", report)
        (line,) = json_lines(self.output("deck", "check", "--json", "--set", "puzzles=4", status=1))
        self.assertIn({"of": "general puzzle", "count": 14, "needed": 6}, line["minimums"])

    def test_a_bad_setting_is_named_with_its_line(self) -> None:
        self.write("deck.toml", 'cards = ["builtin:all"]\n[settings]\npuzles = 3\n')
        self.assertRegex(self.output("deck", "check", status=1), r"(?s)deck.toml:3:1.*puzzles")
        self.assert_refused("deck.toml:3:1", "generate", "--deck", "deck.toml", status=1)

    def test_a_seed_card_fixes_the_dungeon_and_joins_its_name(self) -> None:
        sheet = self.output("generate", "--deck", FIXTURES / "deck-1")
        self.assertIn('\nname = "Briny Pick"\n', sheet)
        self.assertEqual(self.output("generate", "--deck", FIXTURES / "deck-1/deck.toml"), sheet)

    def test_every_listed_card_can_be_shown_and_copied(self) -> None:
        cards = json_lines(self.output("deck", "list", "--kind", "tool", "--json"))
        self.assertEqual([card["name"] for card in cards], ["Grapple", "Shovel", "Sickle"])
        for card in cards:
            self.output("deck", "check", self.write("copy.toml", self.output("deck", "show", card["card"])))
        self.assert_refused('Did you mean "goblin"', "deck", "show", "gobiln")


class Collections(ProgramTest):
    def count(self) -> int:
        return sum(line["count"] for line in json_lines(self.output("deck", "collection", "mine.toml", "--json")))

    def test_a_win_is_added_once(self) -> None:
        self.write("prize.toml", prize_sheet())
        self.output("run", "prize.toml", "--collection", "mine.toml", "--save", "game.json", stdin=WIN)
        self.assertEqual(self.count(), 5)
        self.assertIn("already", self.lintel("deck", "collection", "mine.toml", "--claim", "game.json")[1])
        self.assertEqual(self.count(), 5)

    def test_a_game_that_is_not_won_adds_nothing(self) -> None:
        self.output("run", self.write("prize.toml", prize_sheet()), "--collection", "mine.toml", "--save", "game.json")
        self.assert_refused("won no cards", "deck", "collection", "mine.toml", "--claim", "game.json", status=1)
        self.assertNotIn("mine.toml", self.files())

    def test_games_that_end_together_lose_nothing(self) -> None:
        sheets = [self.write(f"{number}.toml", prize_sheet(str(number))) for number in range(8)]
        games = [self.start("run", sheet, "--collection", "mine.toml") for sheet in sheets]
        for game in games:
            assert game.stdin and game.stdout
            game.stdin.write(WIN)
            game.stdin.flush()
            game.stdout.readline()
        for game in games:
            assert game.stdin
            game.stdin.close()
        self.assertEqual([game.wait() for game in games], [0] * 8)
        self.assertEqual(self.count(), 40)

    def test_a_full_disk_or_a_newer_file_leaves_the_collection_whole(self) -> None:
        self.write("prize.toml", prize_sheet())
        for old, limit in (((FIXTURES / "collection-1.toml").read_text(), 100), ("format = 2\n", 10_000)):
            path = self.write("mine.toml", old)
            self.lintel(
                "run", "prize.toml", "--collection", path, stdin=WIN, status=2, preexec_fn=file_size_limit(limit)
            )
            self.assertEqual(path.read_text(), old)
            self.assertEqual(self.files(), ["mine.toml", "prize.toml"])

    def test_a_collection_equips_a_party_and_builds_a_deck(self) -> None:
        collection = FIXTURES / "collection-1.toml"
        party = self.write("party.toml", self.output("deck", "collection", collection, "--party"))
        sheet = self.write("prize.toml", prize_sheet())
        for brought in (collection, party):
            state = self.output("run", sheet, "--party", brought, stdin='{"command_type": "get_state"}\n')
            self.assertIn("smelling_salts", state)
        self.output("deck", "new", "won", "--collection", collection)
        self.assertIn("builtin:moth", self.output("deck", "list", "won"))
        self.output("deck", "check", "won", "--strict")


if __name__ == "__main__":
    unittest.main()
