import json
import unittest

from program import ProgramTest, json_lines

MAP = """<map width="3" height="1" tilewidth="16" tileheight="16"><objectgroup>
<object id="1" type="start" x="8" y="8"/><object id="2" type="door" x="24" y="8"/>
<object id="3" type="goal" x="40" y="8"/></objectgroup></map>"""


def project_whose_doors_open_from(side: str) -> str:
    members = [{"name": "opens_from", "type": "string", "value": side}]
    return json.dumps({"propertyTypes": [{"type": "class", "name": "door", "useAs": ["object"], "members": members}]})


class TiledProjects(ProgramTest):
    def test_the_nearest_project_gives_the_defaults_of_classes(self) -> None:
        (self.folder / "maps/caves").mkdir(parents=True)
        self.write("maps/caves/a.tmx", MAP)
        for project, side, verdict, status in (
            ("game.tiled-project", "east", "unfinishable", 1),
            ("maps/near.tiled-project", "west", "proven", 0),
        ):
            self.write(project, project_whose_doors_open_from(side))
            [report] = json_lines(self.output("check", "maps/caves/a.tmx", "--json", status=status))
            self.assertEqual(report["verdict"], verdict)


if __name__ == "__main__":
    unittest.main()
