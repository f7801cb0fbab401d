"""All that the manual names is there, and the manual names all that is there."""

import os
import re
import subprocess
import unittest
from functools import cache

from pages import PAGES, PROJECT, anchors_of, blocks_of, code_spans_of, links_of


@cache
def help_of(*command: str) -> str:
    return subprocess.check_output([os.environ["LINTEL"], *command, "--help"], encoding="utf-8")


def commands_under(*command: str) -> list[str]:
    return re.findall(r"^  (\w+) ", help_of(*command).partition("Commands:")[2], re.M)


def options_in(text: str) -> set[str]:
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


class References(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self) -> None:
        for page in PAGES:
            for target, anchor in links_of(page):
                with self.subTest(page=page.name, link=f"{target.name}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertEqual(anchors_of(target).count(anchor), 1)

    def test_the_readme_lists_every_page(self) -> None:
        listed = {target for target, _ in links_of(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in listed], [])

    def test_every_picture_is_shown(self) -> None:
        shown = {target for page in PAGES for target, _ in links_of(page)}
        self.assertEqual([path.name for path in PROJECT.glob("docs/pictures/*") if path not in shown], [])

    def test_every_command_and_option_is_described(self) -> None:
        page = (PROJECT / "docs/commands.md").read_text(encoding="utf-8")
        commands = [(name,) for name in commands_under()] + [("deck", name) for name in commands_under("deck")]
        self.assertIn(("deck", "check"), commands)
        for command in commands:
            with self.subTest(command):
                self.assertIn(" ".join(("lintel", *command)), page)
                self.assertEqual(options_in(help_of(*command)) - options_in(page), set())

    def test_a_command_in_a_sentence_has_the_options_that_it_is_given(self) -> None:
        for page in PAGES:
            for span in code_spans_of(page):
                words = span.partition("|")[0].removeprefix("lintel ").split()
                if words and words[0] in commands_under():
                    with self.subTest(page=page.name, command=span):
                        known = options_in(help_of(*words[: 2 if words[0] == "deck" else 1]))
                        self.assertEqual(options_in(" ".join(words)) - known, set())

    def test_each_target_of_make_exists(self) -> None:
        targets = set(re.findall(r"^([\w-]+):", (PROJECT / "Makefile").read_text(encoding="utf-8"), re.M))
        for page in PAGES:
            code = code_spans_of(page) + [block.text for block in blocks_of(page) if block.language == "sh"]
            named = re.findall(r"(?:^|&& |=\S+ )make ([a-z][\w-]*)", "\n".join(code), re.M)
            self.assertEqual(set(named) - targets, set(), page.name)

    def test_each_limit_is_listed(self) -> None:
        sources = (path.read_text(encoding="utf-8") for path in PROJECT.glob("src/**/*.[ch]pp"))
        codes = {code for source in sources for code in re.findall(r'"(limit\.\w+)"', source)}
        self.assertIn("limit.file", codes)
        self.assertEqual(codes - set(code_spans_of(PROJECT / "docs/limits.md")), set())
