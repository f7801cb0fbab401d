import os
import stat
import unittest

from program import EXAMPLES, INVALID, PROVEN, SOFTLOCK, UNFINISHABLE, ProgramTest, not_under_wine

SLUICE = EXAMPLES / "sluice.toml"


class Exports(ProgramTest):
    def test_a_file_gets_what_standard_output_would(self) -> None:
        self.assertEqual(self.output("export", SLUICE, "--to", "svg", "-o", "map.svg"), "")
        self.assertEqual((self.folder / "map.svg").read_text(), self.output("export", SLUICE, "--to", "svg"))

    def test_in_a_folder_the_file_is_named_after_the_input(self) -> None:
        self.lintel("export", SLUICE, "--to", "markdown", "-o", "new/notes/")
        self.assertIn("The Sluice", (self.folder / "new/notes/sluice.md").read_text())

    def test_a_format_of_several_files_needs_a_folder(self) -> None:
        self.assert_refused("Name a folder", "export", SLUICE, "--to", "uvtt")
        self.lintel("export", EXAMPLES / "bell_tower.toml", "--to", "uvtt", "-o", "table")
        self.assertEqual(len(list(self.folder.glob("table/*.uvtt"))), 2)

    def test_a_softlock_is_drawn_with_its_counterexample(self) -> None:
        plain = self.output("export", "-", "--to", "svg", stdin=SOFTLOCK)
        self.assertNotEqual(self.output("export", "-", "--to", "svg", "--solution", stdin=SOFTLOCK), plain)

    def test_a_missing_solution_is_not_passed_over(self) -> None:
        self.assert_refused("no solution", "export", "-", "--to", "svg", "--solution", stdin=UNFINISHABLE, status=1)

    def test_a_broken_rule_stops_the_export(self) -> None:
        for form in ("svg", "sheet"):
            self.assert_refused("glyph.unknown", "export", "-", "--to", form, "-o", "out", stdin=INVALID, status=1)
        self.assertEqual(self.files(), [])

    def test_a_sheet_can_be_written_to_be_mended(self) -> None:
        sheet, messages = self.lintel("export", "-", "--to", "sheet", stdin="#@..#\n", status=1)
        self.assertIn("[[floor]]", sheet)
        self.assertIn("goal.missing", messages)

    def test_a_sheet_keeps_every_byte(self) -> None:
        typed = "\ufeff# mine\r\n[[floor]]\r\nlegend.x='spikes' # later\r\n  map = ['#@.!#']".encode()
        (self.folder / "mine.toml").write_bytes(typed)
        self.lintel("export", "mine.toml", "--to", "sheet", "-o", "copy.toml")
        self.assertEqual((self.folder / "copy.toml").read_bytes(), typed)

    def test_an_option_is_never_ignored(self) -> None:
        self.assert_refused("no use for --player", "export", SLUICE, "--to", "sheet", "--player")
        self.assert_refused("a4 or letter", "export", SLUICE, "--to", "pdf", "--paper", "a0")
        self.assert_refused("floor", "export", SLUICE, "--to", "text", "--floor", 2)

    def test_a_painted_map_finds_its_tileset_from_where_it_is_written(self) -> None:
        (self.folder / "art").mkdir()
        self.write("art/my tiles.tsj", (EXAMPLES / "engines/cave.tsj").read_bytes())
        for target, written in (("maps/new/", "maps/new/sluice.tmj"), ("here.tmj", "here.tmj")):
            self.lintel("export", SLUICE, "--to", "tiled", "--tileset", "art/my tiles.tsj", "-o", target)
            self.assertIn("proven", self.output("check", written))
        self.assertIn('"source":"../../art/my tiles.tsj"', (self.folder / "maps/new/sluice.tmj").read_text())
        self.assert_refused("no use for --tileset", "export", SLUICE, "--to", "ldtk", "--tileset", "art/my tiles.tsj")

    def test_a_picture_is_not_drawn_without_its_words(self) -> None:
        no_fonts = {**os.environ, "FONTCONFIG_FILE": str(self.write("fonts.conf", "<fontconfig/>"))}
        self.assert_refused("no fonts", "export", SLUICE, "--to", "png", env=no_fonts)

    def test_a_mission_graph_cannot_be_drawn(self) -> None:
        self.assert_refused("no squares", "export", EXAMPLES / "mission.dot", "--to", "svg")

    def test_a_picture_is_not_sent_to_a_terminal(self) -> None:
        self.assertIn("not for a terminal", self.on_terminal("export", SLUICE, "--to", "png", status=2))

    def test_the_input_is_not_replaced_by_its_picture(self) -> None:
        path = self.write("map", PROVEN)
        self.assert_refused("would replace", "export", "map", "--to", "svg", "-o", "./map")
        self.assertEqual(path.read_text(), PROVEN)


class WholeFiles(ProgramTest):
    EXPORT = ("export", SLUICE, "--to", "svg")

    def test_a_full_device_is_reported(self) -> None:
        with open("/dev/full", "w") as full:
            self.assert_refused("standard output: No space left", *self.EXPORT, stdout=full)

    def test_a_closed_pipe_ends_it_quietly(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assert_refused("^$", *self.EXPORT, stdout=writer)

    def test_a_missing_folder_is_reported(self) -> None:
        self.assert_refused("No such file or directory", *self.EXPORT, "-o", "absent/map.svg")

    @not_under_wine
    def test_a_link_is_followed_and_kept(self) -> None:
        (self.folder / "link").symlink_to("target")
        for _ in ("dangling", "existing"):
            self.lintel(*self.EXPORT, "-o", "link")
            self.assertTrue((self.folder / "link").is_symlink())
            self.assertIn("<svg", (self.folder / "target").read_text())

    @not_under_wine
    def test_a_loop_of_links_is_reported(self) -> None:
        (self.folder / "loop").symlink_to("loop")
        self.assert_refused("symbolic links", *self.EXPORT, "-o", "loop")

    @not_under_wine
    def test_permissions_are_kept_and_a_new_file_follows_the_umask(self) -> None:
        self.write("old", "").chmod(0o604)
        for name, mode in (("old", 0o604), ("new", 0o640)):
            self.lintel(*self.EXPORT, "-o", name, umask=0o027)
            self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), mode)

    @unittest.skipIf(os.geteuid() == 0, "root may write any file")
    def test_a_read_only_file_is_not_replaced(self) -> None:
        self.write("kept", "old").chmod(0o444)
        self.assert_refused("Permission denied", *self.EXPORT, "-o", "kept")

    @not_under_wine
    def test_a_named_pipe_is_written_to_and_not_replaced(self) -> None:
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        self.start(*self.EXPORT, "-o", pipe)
        self.assertIn("</svg>", pipe.read_text())
        self.assertTrue(pipe.is_fifo())

    @not_under_wine
    def test_naming_standard_output_adds_to_a_log(self) -> None:
        with self.write("log", "first\n").open("a") as log:
            self.lintel(*self.EXPORT, "-o", "/dev/stdout", stdout=log)
        self.assertRegex((self.folder / "log").read_text(), r"(?s)^first\n.*</svg>")


if __name__ == "__main__":
    unittest.main()
