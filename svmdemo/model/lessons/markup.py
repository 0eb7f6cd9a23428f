"""A lesson's Markdown, read into headings, set-up blocks and styled words.

There is no HTML, no link and no image, so a file can make the program load nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmdemo.language import _
from svmdemo.model.lessons.formulas import Formula, typeset
from svmdemo.model.lessons.mistakes import Mistake, at_line
from svmdemo.model.lessons.quantities import Reading

LONGEST_TEXT = 1000  # characters in a step: the strip is no place for a page
MOST_PARAGRAPHS = 8
LONGEST_HEADING = 100
PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*(?:\[[^\]{}]*\])?)\}", re.ASCII)


class Span(NamedTuple):
    text: str  # the words, or the source of the formula or the live number
    bold: bool = False
    italic: bool = False
    formula: Formula | None = None
    reading: Reading | None = None


Paragraph = tuple[Span, ...]
Passage = tuple[Paragraph, ...]


@dataclass
class Section:
    """What stands under one heading."""

    title: str
    line: int
    text: list[Paragraph] = field(default_factory=list)
    reply: list[Paragraph] = field(default_factory=list)  # the block quotes
    setup: str | None = None
    setup_line: int = 0  # of the opening fence


def _bold_mark(state: StateInline, silent: bool) -> bool:
    """CommonMark would not end bold at 。** unless a space follows, and Chinese has no spaces."""
    if not state.src.startswith("**", state.pos):
        return False
    if not silent:
        state.push("bold_mark", "", 0)
    state.pos += 2
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).disable(["link", "autolink", "lheading"])
    parser.inline.ruler.before("emphasis", "bold_mark", _bold_mark)
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)


def read_sections(source: str) -> list[Section]:
    """The lesson's title first, then one section for each step."""
    sections: list[Section] = []
    tokens, quoted, bullet = _parser().parse(source), 0, ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else 0
        must_be_heading = token.type == "heading_open" or before is None
        if must_be_heading and token.tag != ("h2" if sections else "h1"):
            raise no_title(line)
        if before and before.type == "heading_open":
            sections.append(Section(_heading(token, line), line))
        elif token.tag == "blockquote":
            quoted += token.nesting
        elif token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif token.type in ("inline", "math_block"):
            spans = tuple(_spans(token.children or [token], line))
            passage = sections[-1].reply if quoted else sections[-1].text
            passage.append((Span(bullet), *spans) if bullet else spans)
            _check_length(passage, line)
            bullet = ""
        elif token.type in ("fence", "code_block"):
            if token.info.strip() != "setup" or sections[-1].setup is not None or len(sections) < 2:
                message = _("A step may have one block of code, which begins with ```setup.")
                raise Mistake(line, message)
            sections[-1].setup, sections[-1].setup_line = token.content, line
    if len(sections) < 2:
        raise no_title(1)
    return sections


def no_title(line: int) -> Mistake:
    return Mistake(
        line, _("A lesson begins with “# Its title”, and each step with “## Its title”.")
    )


def _heading(token: Token, line: int) -> str:
    spans = tuple(_spans(token.children or [], line))
    title = "".join(span.text for span in spans)
    if len(title) > LONGEST_HEADING or any(span.formula or span.reading for span in spans):
        message = _("A title is plain words, {most} characters at most.")
        raise Mistake(line, message.format(most=LONGEST_HEADING))
    return title


def _check_length(passage: list[Paragraph], line: int) -> None:
    length = sum(len(span.text) for paragraph in passage for span in paragraph)
    if length > LONGEST_TEXT or len(passage) > MOST_PARAGRAPHS:
        message = _("A step has room for {most} characters in {paragraphs} paragraphs: split it.")
        raise Mistake(line, message.format(most=LONGEST_TEXT, paragraphs=MOST_PARAGRAPHS))


def _spans(tokens: list[Token], line: int) -> Iterator[Span]:
    bold = italic = False
    last = ""
    for token in tokens:
        with at_line(line):
            if token.type == "image":
                raise ValueError(_("A lesson cannot show images."))
            if token.type == "bold_mark" or token.tag == "strong":
                bold = not bold
            elif token.tag == "em":
                italic = token.nesting > 0
            elif token.type in ("softbreak", "hardbreak"):
                line += 1
                if not (last and east_asian_width(last[-1]) in "WF"):
                    yield Span(" ", bold, italic)
            elif token.type.startswith("math"):
                tex = " ".join(token.content.split())
                yield Span(tex, formula=typeset(tex))
            elif token.type == "code_inline":
                yield Span(token.content, bold, italic)
            else:
                for place, part in enumerate(PLACEHOLDER.split(token.content)):
                    if part:
                        reading = Reading.parse(part) if place % 2 else None
                        yield Span(part, bold, italic, reading=reading)
        line += token.content.count("\n")
        last = token.content or last
    if bold:
        raise Mistake(line, _("This ** has no partner to end the bold words."))
