"""No command replaces a file that may hold somebody's work, and any command can be run twice."""

import json
import os
import re
import unittest

from program import EXAMPLES, PROJECT, PROVEN, WIN, ProgramTest, not_under_wine, prize_sheet

SLUICE = EXAMPLES / "sluice.toml"
MINE = "# my own words\n[[floor]]\nmap = '#@.!#'\n"
DEAL = ("generate", "--floors", 1, "--size", "24x24")
FORMATS = ["text", "svg", "png", "pdf", "markdown", "html", "uvtt", "foundry"]
FORMATS += ["json", "tiled", "ldtk", "gltf", "osrlib", "dot"]
PHOTO = b"\x89PNG\r\n\x1a\n" + bytes(100)


class Overwriting(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        studio = self.write("studio", '<script id="dungeon" type="application/json">null</script>')
        os.environ["LINTEL_STUDIO"] = str(studio)

    def contents(self) -> dict[str, bytes]:
        return {str(path): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_spared(self, *call: object) -> None:
        before = self.contents()
        self.assert_refused(r"(?s)file\.exists.*--force", *call)
        self.assertEqual(self.contents(), before)

    def assert_replaced(self, name: str, *call: object) -> None:
        before = (self.folder / name).read_bytes()
        self.lintel(*call)
        self.assertNotEqual((self.folder / name).read_bytes(), before)


class AnyCommand(Overwriting):
    def test_a_drawn_sheet_is_replaced_only_by_force(self) -> None:
        self.write("map", PROVEN)
        (self.folder / "link").symlink_to("mine")
        forms = [form for form in (*FORMATS, "sheet") if form not in ("uvtt", "foundry")]
        exports = [("export", "map", "--to", form, "-o") for form in forms]
        for call in ((*DEAL, "-o"), ("run", "map", "--save"), ("play", "map", "--no-open", "-o"), *exports):
            with self.subTest(call):
                self.write("mine", MINE)
                self.assert_spared(*call, "mine")
                self.assert_spared(*call, "link")
                self.assert_replaced("mine", *call, "mine", "--force")
                self.write("mine", "\n")
                self.assert_replaced("mine", *call, "mine")


class Sheets(Overwriting):
    def test_a_generated_sheet_is_replaced_whatever_its_line_ends(self) -> None:
        sheet = self.output(*DEAL, "--seed", 1)
        for text in (sheet, "\ufeff" + sheet.replace("\n", "\r\n")):
            for call in ((*DEAL, "--seed", 2), ("export", SLUICE, "--to", "sheet")):
                self.write("out", text)
                self.assert_replaced("out", *call, "-o", "out")

    def test_any_edit_makes_it_the_users(self) -> None:
        sheet = self.output(*DEAL, "--seed", 1)
        for text in (sheet + "# note\n", "# note\n" + sheet, sheet.replace("#..", "#.^", 1), f"Mine:\n```\n{sheet}```"):
            self.write("out", text)
            self.assert_spared(*DEAL, "--seed", 1, "-o", "out")

    def test_one_with_no_hash_is_the_users(self) -> None:
        self.write("out", re.sub(r"sheet_hash = .*\n", "", self.output(*DEAL, "--seed", 1)))
        self.assert_spared(*DEAL, "--seed", 2, "-o", "out")

    def test_the_deck_is_not_replaced(self) -> None:
        self.assert_spared(
            *DEAL, "--deck", self.write("deck", 'name = "Mine"\ncards = ["builtin:all"]\n'), "-o", "deck"
        )

    def test_stocked_floors_are_replaced_only_by_stocking_the_same_floors(self) -> None:
        self.lintel(*DEAL, "--seed", 1, "-o", "dealt")
        for base in (SLUICE, "dealt"):
            stock = ("generate", "--from", base, "-o", "out", "--seed")
            self.lintel(*stock, 1, "--force")
            self.assertNotIn("sheet_hash", (self.folder / "out").read_text())
            self.assert_spared(*DEAL, "-o", "out")
            self.assert_spared("generate", "--from", self.write("other", MINE), "-o", "out")
            self.assert_replaced("out", *stock, 2)
            self.write("out", (self.folder / "out").read_text() + "# note\n")
            self.assert_spared(*stock, 2)

    def test_a_sheet_is_rewritten_in_place_and_stays_the_users(self) -> None:
        path = self.write("mine", MINE)
        self.lintel("export", "mine", "--to", "sheet", "-o", "./mine")
        self.assertEqual(path.read_text(), MINE)
        for seed in (1, 2):
            self.assert_replaced("mine", "generate", "--from", "mine", "--seed", seed, "-o", "./mine")
            self.assertIn("# my own words", path.read_text())
        self.assert_spared("generate", "--from", SLUICE, "-o", "mine")

    def test_another_format_is_not_stocked_in_place(self) -> None:
        self.assert_spared("generate", "--from", self.write("grid", PROVEN), "-o", "grid")

    def test_an_import_that_was_mended_by_hand_is_kept(self) -> None:
        call = ("export", self.write("grid", PROVEN), "--to", "sheet", "-o", "out")
        self.lintel(*call)
        self.lintel(*call)
        self.write("out", (self.folder / "out").read_text().replace("@.", "@^"))
        self.assert_spared(*call)


class Exports(Overwriting):
    def test_each_replaces_its_own_files(self) -> None:
        for form in FORMATS:
            for target in (f"{form}.out", f"{form}/"):
                with self.subTest(form, target=target):
                    self.lintel("export", self.write("map", PROVEN), "--to", form, "-o", target)
                    before = self.contents()
                    self.lintel("export", self.write("map", "@~\n.!\n"), "--to", form, "-o", target)
                    self.assertEqual(self.contents().keys(), before.keys())

    def test_a_picture_is_replaced_only_where_it_is_named(self) -> None:
        self.write("map", PROVEN)
        for name in ("map.png", "map-1.png", "map-tiles.png"):
            self.write(name, PHOTO)
        for form, target in (("png", "./"), ("foundry", "."), ("tiled", "map.tmj")):
            self.assert_spared("export", "map", "--to", form, "-o", target)
        self.assert_replaced("map.png", "export", "map", "--to", "png", "-o", "map.png")

    def test_the_first_releases_picture_of_tiles_is_ours_until_it_is_changed(self) -> None:
        released = (EXAMPLES.parent / "tests/fixtures/tiles-1.png").read_bytes()
        call = ("export", SLUICE, "--to", "tiled", "-o", "map.tmj")
        self.write("map-tiles.png", released[:9000] + b"!" + released[9001:])
        self.assert_spared(*call)
        self.write("map-tiles.png", released)
        self.lintel(*call)
        self.assertNotEqual((self.folder / "map-tiles.png").read_bytes(), released)

    def test_a_level_that_another_program_has_saved_is_the_users(self) -> None:
        call = ("export", SLUICE, "--to", "gltf", "-o", "level.glb")
        self.lintel(*call)
        self.write("level.glb", (self.folder / "level.glb").read_bytes().replace(b'"Lintel"', b'"Editor"'))
        self.assert_spared(*call)

    def test_what_an_editor_has_saved_is_the_users(self) -> None:
        for form, old, new in (
            ("tiled", '"infinite"', '"tiledversion": "1.8.2", "infinite"'),
            ("ldtk", '"app":', '"appAuthor":"", "app":'),
        ):
            call = ("export", SLUICE, "--to", form, "-o", form)
            self.lintel(*call)
            ours = (self.folder / form).read_text()
            for text in (ours.replace(old, new), json.dumps(json.loads(ours), indent="\t")):
                self.write(form, text)
                self.assert_spared(*call)

    def test_what_people_write_in_the_same_format_is_theirs(self) -> None:
        for form, text in (
            ("markdown", "# Notes\n\nMine.\n"),
            ("text", "Notes\n\nFloor 1\n\nMine.\n"),
            ("dot", "digraph {\n  a -> b\n}\n"),
            ("json", '{"mine": 1}'),
            ("html", "<html></html>"),
        ):
            self.assert_spared("export", SLUICE, "--to", form, "-o", self.write("mine", text))

    @not_under_wine
    def test_a_device_gets_no_companions(self) -> None:
        (self.folder / "sink").symlink_to(os.devnull)
        self.assertIn("export.companion", self.lintel("export", SLUICE, "--to", "tiled", "-o", "sink")[1])
        self.assertEqual(self.files(), ["sink", "studio"])


class Games(Overwriting):
    def test_only_a_save_that_loads_is_replaced(self) -> None:
        save = (PROJECT / "tests/fixtures/save-format-1.json").read_text()
        collection = (PROJECT / "tests/fixtures/collection-1.toml").read_text()
        for text in (save[:-40], json.dumps(json.loads(save) | {"format": 99}), collection):
            self.assert_spared("run", SLUICE, "--save", self.write("game", text))
        self.assert_replaced("game", "run", SLUICE, "--save", self.write("game", save))

    def test_a_save_and_a_collection_cannot_be_one_new_file(self) -> None:
        self.assert_refused("would replace", "run", SLUICE, "--save", "new", "--collection", "./new")

    def test_a_collection_keeps_its_comments(self) -> None:
        old = (PROJECT / "tests/fixtures/collection-1.toml").read_text()
        path = self.write("mine", "# my own words\n" + old + "# and more\n")
        self.lintel("run", self.write("prize", prize_sheet()), "--collection", "mine", stdin=WIN)
        for words in ("# my own words", "# and more", "builtin:great_sword"):
            self.assertIn(words, path.read_text())
        self.assertIn("great_sword", self.output("deck", "collection", "mine"))

    def test_a_new_deck_replaces_no_edited_file(self) -> None:
        self.lintel("deck", "new", "mine")
        self.lintel("deck", "new", "mine")
        self.write("mine/rooms/ford.toml", MINE)
        self.assert_spared("deck", "new", "mine")


if __name__ == "__main__":
    unittest.main()
