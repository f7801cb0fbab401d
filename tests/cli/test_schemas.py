"""What a game really reads and writes fits the published schemas."""

import json
import unittest
from typing import Any

from jsonschema import Draft202012Validator  # type: ignore[import-untyped, unused-ignore]
from program import EXAMPLES, PROJECT, ProgramTest, json_lines


def validator(name: str, **instead: Any) -> Draft202012Validator:
    schema = json.loads((PROJECT / f"docs/schemas/{name}.schema.json").read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema | instead)


class SchemaTest(ProgramTest):
    def assert_game_fits(self, dungeon: object, commands: list[Any]) -> None:
        command_schema, event_schema = validator("command"), validator("event")
        result_schema = validator("event", oneOf=[{"$ref": "#/$defs/result"}])
        lines = "".join(json.dumps(command) + "\n" for command in commands) + "nonsense\n"
        results = json_lines(self.output("run", dungeon, "--save", "game.json", stdin=lines))
        for command in commands:
            command_schema.validate(command)
        for result in results:
            result_schema.validate(result | {"events": []})
        # One of each kind is enough, and validating is slow.
        for event in {event["code"]: event for result in results for event in result["events"]}.values():
            event_schema.validate(event)
        validator("save").validate(json.loads((self.folder / "game.json").read_text(encoding="utf-8")))

    def test_the_state_and_the_hint_fit(self) -> None:
        """The studio's types are made from this schema."""
        state_schema = validator("state")
        hint_schema = Draft202012Validator(state_schema.schema["$defs"]["hint"])
        queries = [{"command_type": "get_state", "visited": True, "offers": True}, {"command_type": "get_hint"}]
        dealt = self.folder / "dealt.toml"
        dealt.write_text(self.output("generate", "--seed", 3, "--floors", 1), encoding="utf-8")
        adventure = PROJECT / "tests/cases/osrlib/levers.adventure.json"
        for dungeon in (EXAMPLES / "sluice.toml", EXAMPLES / "puzzles.toml", dealt, adventure):
            played = json_lines(self.output("solve", dungeon))
            commands = list(queries)
            for share in range(4):
                commands += played[share * len(played) // 4 : (share + 1) * len(played) // 4] + queries
            lines = "".join(json.dumps(command) + "\n" for command in commands)
            results = json_lines(self.output("run", dungeon, stdin=lines))
            states = [result["state"] for result in results if "state" in result]
            self.assertEqual(len(states), 5)
            for state in states:
                state_schema.validate(state)
                self.assertLessEqual(state.keys(), state_schema.schema["properties"].keys())
            for hint in (result["hint"] for result in results if "hint" in result):
                hint_schema.validate(hint)

    def test_the_bots_game_fits(self) -> None:
        for name in ("sluice.toml", "puzzles.toml"):
            self.assert_game_fits(EXAMPLES / name, json_lines(self.output("solve", EXAMPLES / name)))

    def test_an_adventure_fits(self) -> None:
        cases = PROJECT / "tests/cases/osrlib"
        rows = json_lines((cases / "levers.play.jsonl").read_text(encoding="utf-8"))
        self.assert_game_fits(cases / "levers.adventure.json", [row["command"] for row in rows])

    def test_a_bad_command_does_not_fit(self) -> None:
        self.assertFalse(validator("command").is_valid({"command_type": "move_party", "direction": "up"}))


if __name__ == "__main__":
    unittest.main()
