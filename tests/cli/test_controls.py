"""A name in someone else's file cannot give orders to a terminal, or turn its text round."""

import json
import os
import pty
import unittest

from program import ProgramTest, not_under_wine

CONTROLS = "\x9b\u202e\u2066"
NAME = f"a{CONTROLS}z"
SHEET = f"""name = "{NAME}"
[[floor]]
map = "@F!"
legend.F = {{ piece = "fixture", name = "{NAME}" }}
room = [{{ rects = [[0, 0, 1, 1]], name = "{NAME}" }}]
"""


class Controls(ProgramTest):
    def assert_inert(self, shown: str) -> None:
        self.assertFalse(set(CONTROLS) & set(shown), ascii(shown))

    def test_in_reports(self) -> None:
        self.write(NAME, SHEET + f'"{NAME}" = 1\n')
        self.assert_inert(self.output("check", NAME, status=1))
        self.assert_inert(self.lintel("export", NAME, "--to", NAME, status=2)[1])

    def test_json_has_escapes_and_still_means_the_name(self) -> None:
        self.write(NAME, SHEET)
        report = self.output("check", NAME, "--json", status=1)
        answer = self.output("run", NAME, stdin=json.dumps({"command_type": NAME}))
        self.assert_inert(report + answer)
        self.assertEqual(json.loads(report)["file"], NAME)

    def test_in_an_export_to_a_terminal(self) -> None:
        self.write("sheet", SHEET)
        self.write("graph", f'digraph {{ "{NAME}" [label="s,t"] }}')
        for file, form in (("sheet", "text"), ("sheet", "sheet"), ("graph", "dot")):
            with self.subTest(form):
                self.assert_inert(self.on_terminal("export", file, "--to", form))

    @not_under_wine
    def test_in_an_export_to_a_terminal_that_is_named(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.lintel("export", self.write("sheet", SHEET), "--to", "sheet", "-o", os.ttyname(terminal))
        self.assertIn(r"a\u009b\u202e\u2066z", os.read(screen, 4096).decode())

    def test_in_a_list_of_cards(self) -> None:
        self.write("card.toml", f'card = "seed"\nname = "Mossy"\ndescription = "{NAME}"\n')
        self.write("deck.toml", 'name = "Mine"\ncards = ["builtin:all", "card.toml"]\n')
        for options in ((), ("--json",)):
            self.assert_inert(self.output("deck", "list", "deck.toml", *options))


if __name__ == "__main__":
    unittest.main()
