"""Entries as Markdown, short enough for a popup; and text from the input, kept as text."""

import re
from collections.abc import Iterable

from ptxkit.diagnostics import printable
from ptxkit.isa.targets import ARCHS, VERSIONS
from ptxkit.reference.entry import Entry, Item, Support, Topic, merged

RULE = "---"
_MOST_FORMS = 6
_EVERYWHERE = Support(VERSIONS[0], tuple(ARCHS))
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def code(text: object) -> str:
    shown = printable(str(text))
    fence = _fence(shown, 1)
    return f"{fence} {shown} {fence}" if "`" in shown else f"`{shown}`"


def code_block(lines: Iterable[str], language: str = "ptx") -> str:
    text = "\n".join(printable(line.expandtabs(4)) for line in lines)
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def prose(text: str) -> str:
    """The reference's own words, in which backticks mark code and nothing else is markup."""
    pieces = re.split(r"`([^`]+)`", text)
    return "".join(code(each) if at % 2 else escaped(each) for at, each in enumerate(pieces))


def aside(text: str) -> str:
    return text and f"*{escaped(text)}*"


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def paragraphs(*blocks: str | None) -> str:
    return "\n\n".join(filter(None, blocks))


def item_line(item: Item) -> str:
    detail = f" ({escaped(item.detail)})" if item.detail else ""
    return f"{code(item.name)}{':' * bool(item.text)} {prose(item.text)}".rstrip() + detail


def entry_markdown(entry: Entry, *, is_brief: bool = False) -> str:
    """Without its example. A brief one also leaves out the modifiers and the operands."""
    forms = list(entry.syntax[:_MOST_FORMS])
    if len(entry.syntax) > _MOST_FORMS:
        forms[-1] = f"// and {len(entry.syntax) - _MOST_FORMS + 1} more forms"
    if entry.kind is Topic.INSTRUCTION:
        opening = [code_block(forms), f"**{prose(entry.summary)}.** {prose(entry.text)}"]
    else:
        title = f"**{code(entry.name)}** ({entry.kind}): {prose(entry.summary)}"
        opening = [title, code_block(forms) if forms else "", prose(entry.text)]
    # An instruction as a whole has too many modifiers for a popup.
    items = [*(() if entry.is_general else entry.modifiers), *merged(entry.operands)]
    return paragraphs(
        *opening,
        *map(prose, entry.notes),
        "" if is_brief else bullets(map(item_line, items)),
        bullets(f"{each.name}: {prose(each.text)}" for each in entry.properties),
        _closing(entry),
    )


def _closing(entry: Entry) -> str:
    parts = []
    if (support := entry.support) and not support.is_of_example and support != _EVERYWHERE:
        caveat = " (some forms need more)" if entry.is_general else ""
        parts.append(f"Needs {escaped(str(support))}{caveat}.")
    if entry.manual:
        parts.append(f"[Manual]({entry.manual})")
    return " ".join(parts)
