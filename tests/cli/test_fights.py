"""The report says when its verdict rests on a fight, and only then."""

import unittest

from program import ProgramTest, json_lines


def guarded(row: str, fields: str = "") -> str:
    return f"[[floor]]\nmap = '{row}'\nlegend.m = {{ piece = 'monster', kind = 'dragon'{fields} }}\n"


class Fights(ProgramTest):
    def assert_assumes(self, sheet: str, *entries: str) -> None:
        [report] = json_lines(self.output("check", "-", "--json", stdin=sheet))
        self.assertEqual(report["assumes"], list(entries))
        text, fights = self.output("check", "-", stdin=sheet), "fight:" in "".join(entries)
        self.assertEqual("if the party wins its fights" in text, fights)
        self.assertEqual("whatever the player does" in text, not fights)

    def test_a_monster_holds_the_only_key(self) -> None:
        self.assert_assumes(guarded("#@m.A!#", ", carries = 'a'"), "fight:1:2,0")

    def test_a_peaceful_one_is_bargained_with(self) -> None:
        self.assert_assumes(guarded("#@m.A!#", ", carries = 'a', peaceful = true"), "bargain:1:2,0")

    def test_a_fight_in_a_graph_names_its_area(self) -> None:
        ogre = "{ piece = 'monster', kind = 'ogre', id = 'boss' }"
        things = f"['start', {ogre}, {{ piece = 'goal', when = 'boss' }}]"
        self.assert_assumes(f"[[area]]\nid = 'lair'\nthings = {things}\n", "fight:lair")

    def test_a_monster_that_can_be_passed_by_is_no_assumption(self) -> None:
        self.assert_assumes(guarded("#@m.!#"))
        self.assert_assumes(guarded("#$A.m@.!#", ", carries = 'a'"))

    def test_a_monster_holds_the_key_that_makes_up_for_a_wasted_one(self) -> None:
        self.assert_assumes(guarded("#m.=.@%.=.!#", ", carries = { piece = 'small_key' }"), "fight:1:1,0")


if __name__ == "__main__":
    unittest.main()
