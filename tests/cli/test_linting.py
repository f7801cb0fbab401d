"""`lintel check` as a linter, and a project's way from nothing to a verdict."""

import csv
import json
import select
import unittest
from typing import Any

from program import PATIENCE, PROJECT, PROVEN, SOFTLOCK, UNFINISHABLE, ProgramTest, json_lines

CASES = PROJECT / "tests/cases/editors"

TILESET = """<tileset name="cave" tilewidth="16" tileheight="16" tilecount="4" columns="4"><tile id="3"><properties>
<property name="collides" type="bool" value="true"/></properties></tile></tileset>"""


def cave(*objects: tuple[str, int]) -> str:
    """A corridor of seven squares, with objects by their class and square. Each has a line, and its x as its id."""
    walls = ",".join(["4"] * 8)
    drawn = "".join(f'<object id="{x}" type="{kind}" x="{x * 16 + 8}" y="24"/>\n' for kind, x in objects)
    return f"""<map width="8" height="3" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../cave.tsx"/>
<layer name="Ground"><data encoding="csv">{walls},4,1,1,1,1,1,1,1,{walls}</data></layer><objectgroup name="Actors">
{drawn}</objectgroup></map>"""


GOOD = cave(("Player", 1), ("Key", 2), ("Door", 4), ("Exit", 7))
BAD = cave(("Door", 1), ("Player", 2), ("Key", 3), ("Door", 4), ("Exit", 7))


class Game(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "maps").mkdir()
        self.write("cave.tsx", TILESET)
        self.write("maps/good.tmx", GOOD)
        self.write("maps/bad, 100%.tmx", BAD)
        self.lintel("mapping", "maps", "-o", "lintel.toml")

    def reports(self, *arguments: object, status: int) -> list[Any]:
        return json_lines(self.output("check", "--json", *arguments, status=status))


class Mappings(Game):
    def test_the_habits_of_real_projects_are_read(self) -> None:
        for row in csv.DictReader((CASES / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t"):
            mapping = ("--mapping", CASES / row["mapping"]) if row["mapping"] else ()
            [report] = self.reports(CASES / row["file"], *mapping, status=int(row["expect"] != "proven"))
            self.assertEqual(report["verdict"], row["expect"], row["file"])

    def test_a_draft_never_replaces_a_mapping_that_was_edited(self) -> None:
        self.write("lintel.toml", "# mine")
        self.assert_refused("file.exists", "mapping", "maps", "-o", "lintel.toml")
        self.write("grid.txt", PROVEN)
        self.assert_refused("grid.txt: error: .*needs no mapping", "mapping", "grid.txt")

    def test_a_fault_names_its_layer_and_its_object(self) -> None:
        [report] = self.reports("maps/bad, 100%.tmx", status=1)
        [fault] = [each for each in report["diagnostics"] if each["code"] == "proof.softlock"]
        self.assertEqual(fault["editor"], {"layer": "Actors", "object": "1", "x": 1, "y": 1})
        self.assertEqual(fault["line"], 3)
        self.write("maps/empty.tmx", cave(("Exit", 7)))
        self.assertIn("start = [floor, x, y]", self.output("check", "maps/empty.tmx", status=1))

    def test_a_fault_of_the_mapping_is_on_its_own_line(self) -> None:
        self.write("maps/lintel.toml", 'mapping = "own.toml"')
        self.write("maps/own.toml", '[[expect]]\nreach = "nowhere"\nonly_with = "x"\n[layers]\nGround = "floor"')
        self.write("maps/plain.tmx", cave(("start", 1), ("goal", 7)))
        [report] = self.reports("maps/plain.tmx", status=1)
        errors = [each for each in report["diagnostics"] if each["severity"] == "error"]
        self.assertEqual(
            {(each["file"], each["line"]) for each in errors}, {("maps/own.toml", 2), ("maps/own.toml", 3)}
        )

    def test_the_config_gives_options_and_the_command_line_comes_first(self) -> None:
        self.write("needy.txt", "#@.A.!#\n")
        self.write("lintel.toml", '[check]\nhave = ["a"]')
        self.lintel("check", "needy.txt")
        self.write("lintel.toml", "[check]\nstrikt = true")
        self.assert_refused("lintel.toml:2:1: error: .*strikt", "check", "needy.txt")
        self.lintel("mapping", "maps", "-o", "lintel.toml", "--force")
        self.assert_refused("mapping.missing", "check", "maps/good.tmx", "--mapping", "none")

    def test_every_command_finds_the_mapping(self) -> None:
        self.assertIn("Spend", self.output("export", "maps/good.tmx", "--to", "markdown"))
        self.assertIn("move_party", self.output("solve", "maps/good.tmx"))
        self.assertIn("[[floor]]", self.output("generate", "--from", "maps/good.tmx", "--seed", 1))

    def test_an_export_has_the_games_own_tiles_and_entities(self) -> None:
        self.write("sheet.txt", SOFTLOCK)
        self.assertNotIn("warning", self.lintel("export", "sheet.txt", "--to", "tiled", "-o", "maps/new.tmj")[1])
        written = json.loads((self.folder / "maps/new.tmj").read_text())
        ground, *_, things = written["layers"]
        self.assertEqual((written["tilewidth"], written["tilesets"][1]["source"]), (16, "../cave.tsx"))
        self.assertEqual({gid - written["tilesets"][1]["firstgid"] for gid in ground["data"]}, {0, 3})
        self.assertEqual((ground["name"], things["name"]), ("Ground", "Actors"))
        self.assertEqual({each["type"] for each in things["objects"]}, {"Player", "Door", "Key", "Exit"})
        self.assertEqual(self.reports("maps/new.tmj", status=1)[0]["verdict"], "softlock")

    def test_an_export_is_wired_as_the_game_is_and_warns_of_a_misread(self) -> None:
        self.write(
            "sheet.toml",
            """[[floor]]\nmap = '#@aALT!#'\nlegend.L = { piece = "lever", id = "l" }
legend.T = { piece = "door", opened_by = "l" }""",
        )
        mapping = """empty = "floor"\ntiles."Collisions:2" = "rock"
entities = { Gate = "door", Button = "lever", "Item type=a" = { piece = "key", id = "a" } }
fields = { "Button.targets" = "opens", "Gate.lock" = "needs" }"""
        self.write("lintel.toml", mapping)
        for form, name in (("ldtk", "out.ldtk"), ("tiled", "out.tmj")):
            self.assertNotIn("something else", self.lintel("export", "sheet.toml", "--to", form, "-o", name)[1])
            self.assertRegex((self.folder / name).read_text(), r'(?s)"Item".*"lock".*"targets')
            sheet = self.output("export", name, "--to", "sheet")
            self.assertRegex(sheet, r'(?s)#@aA\w\w!#.*opened_by = "l"')
        self.write("lintel.toml", 'entities.door = { piece = "door", secret = true }')
        self.assertNotIn("something else", self.lintel("export", "sheet.toml", "--to", "ldtk")[1])
        self.write("lintel.toml", 'entities."?oor" = { piece = "door", secret = true }')
        self.assertIn("something else", self.lintel("export", "sheet.toml", "--to", "ldtk")[1])

    def test_the_draft_of_an_ldtk_project_reads_its_own_export(self) -> None:
        self.lintel("mapping", CASES / "ldtk-relay.ldtk", "-o", "lintel.toml", "--force")
        self.write("sheet.txt", UNFINISHABLE)
        self.lintel("export", "sheet.txt", "--to", "ldtk", "-o", "new.ldtk")
        self.assertEqual(self.reports("new.ldtk", status=1)[0]["verdict"], "unfinishable")

    def test_a_pillar_is_no_room_of_a_graph(self) -> None:
        self.write("hall.toml", "[[floor]]\nmap = '''\n@...\n.I..\n...!\n'''\nlegend.I = 'fixture'")
        self.lintel("check", "-", "--strict", stdin=self.output("export", "hall.toml", "--to", "dot"))


class Folders(Game):
    def test_dungeons_are_found_among_other_files_and_counted(self) -> None:
        (self.folder / ".cache").mkdir()
        for name in (".cache/a.tmx", "broken.toml", "package.json", "notes.txt", "card.toml"):
            self.write(
                name, {"broken.toml": "[[floor]]\nmap = ", "card.toml": 'card = "room"\n[[floor]]'}.get(name, "{}")
            )
        self.write("grid.txt", PROVEN)
        found = [report["file"] for report in self.reports(".", status=2)]
        self.assertEqual(found, ["broken.toml", "grid.txt", "maps/bad, 100%.tmx", "maps/good.tmx"])
        reports = [self.output("check", ".", "--jobs", jobs, status=2) for jobs in (1, 4)]
        self.assertEqual(reports[0], reports[1])
        self.assertEqual(reports[0].splitlines()[-1], "4 files: 2 proven, 1 softlock, 1 unreadable.")

    def test_the_config_excludes_files_and_a_check_of_nothing_fails(self) -> None:
        mapping = (self.folder / "lintel.toml").read_text()
        self.write("lintel.toml", mapping + '[check]\nexclude = ["bad*"]')
        self.lintel("check", ".")
        self.write("lintel.toml", mapping + '[check]\nexclude = ["maps/"]')
        self.assert_refused("no dungeon", "check", ".")

    def test_sarif_has_each_fault_with_its_line_and_its_play(self) -> None:
        [run] = json.loads(self.output("check", self.folder / "maps", "--format", "sarif", status=1))["runs"]
        [fault] = [each for each in run["results"] if each["level"] == "error"]
        self.assertEqual(run["tool"]["driver"]["rules"][fault["ruleIndex"]]["id"], "proof.softlock")
        place = fault["locations"][0]["physicalLocation"]
        self.assertEqual(
            (place["artifactLocation"]["uri"], place["region"]["startLine"]), ("maps/bad%2C%20100%25.tmx", 3)
        )
        self.assertEqual(len(fault["codeFlows"][0]["threadFlows"][0]["locations"]), 2)

    def test_an_annotation_is_one_line_whatever_the_names(self) -> None:
        lines = self.output("check", "maps", "--format", "github", status=1).splitlines()
        self.assertEqual(lines.pop(), "2 files: 1 proven, 1 softlock.")
        [error] = [line for line in lines if not line.startswith("::notice ")]
        self.assertRegex(error, r"^::error file=maps/bad%2C 100%25\.tmx,line=3,col=1,title=proof\.softlock::.*%0A2\. ")

    def test_a_watch_follows_maps_and_what_they_name(self) -> None:
        watch = self.start("check", "maps", "--watch", "--format", "json", bufsize=1)

        def summary() -> str:
            assert watch.stderr
            self.assertTrue(select.select([watch.stderr], [], [], PATIENCE)[0])
            return str(watch.stderr.readline())

        self.assertEqual(summary(), "2 files: 1 proven, 1 softlock.\n")
        self.write("saved", GOOD).replace(self.folder / "maps/bad, 100%.tmx")
        self.assertEqual(summary(), "2 files: 2 proven.\n")
        self.write("saved", "<tileset").replace(self.folder / "cave.tsx")
        self.assertEqual(summary(), "2 files: 0 proven, 2 unreadable.\n")
        self.write("saved", PROVEN).replace(self.folder / "maps/new.txt")
        self.assertEqual(summary(), "3 files: 1 proven, 2 unreadable.\n")


if __name__ == "__main__":
    unittest.main()
