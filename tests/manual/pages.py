"""Reads the pages of the manual: their code blocks, headings and links."""

import re
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]
FENCED = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.M | re.S)


@dataclass(frozen=True)
class Block:
    """A code block. One that opens with "toml file=a.toml" has the language "toml" and the tags {"file": "a.toml"}."""

    where: str
    language: str
    tags: dict[str, str]
    text: str


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text(encoding="utf-8")
    blocks = []
    for found in FENCED.finditer(text):
        language, *words = found[1].split() or [""]
        line = text.count("\n", 0, found.start()) + 1
        tags = dict(word.partition("=")[::2] for word in words)
        blocks.append(Block(f"{page.name}:{line}", language, tags, found[2]))
    return blocks


def prose_of(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def code_spans_of(page: Path) -> list[str]:
    return re.findall(r"`([^`]+)`", prose_of(page))


def links_of(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link and picture, other than those on the web."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / name).resolve() if name else page, anchor) for name, anchor in targets]


def anchors_of(page: Path) -> list[str]:
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
