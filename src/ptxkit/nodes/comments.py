"""Finds comments in text, and puts them back into a statement printed from its fields."""

from __future__ import annotations

import re

LINE_COMMENT = r"//(?:[^\r\n]++|\r(?!\n))*+"
_LINE_END = r"(?=[ \t\r]*+(?:\n|\Z))"
_NUMBER = r"\d{1,18}"
LINE_MARKER = (
    rf'\#[ \t]*+(?:line)?[ \t]*+{_NUMBER}[ \t]++"[^"\n]*+"(?:[ \t]++{_NUMBER})*+{_LINE_END}'
)
EMBEDDED_SOURCE = rf"\.source_begin\b(?s:.*?)(?:\n[ \t]*+\.source_end{_LINE_END}|\Z)"

# A line marker inside a statement has no node of its own, and so travels as a comment.
_COMMENT_OR_TEXT = rf'(//[^\n]*|/\*(?s:.*?)\*/|{LINE_MARKER})|"[^"\n]*"|{EMBEDDED_SOURCE}'

Inside = tuple[tuple[int, str], ...]
"""The comments inside a statement, each with the number of characters before it. White space is
not counted, so that formatting leaves the numbers true."""


def comments_in(trivia: str) -> tuple[str, ...]:
    if "/" not in trivia and "#" not in trivia:
        return ()
    return tuple(_tidy(each) for each in re.findall(_COMMENT_OR_TEXT, trivia) if each)


def comments_inside(text: str) -> Inside:
    if "/" not in text and "#" not in text[1:]:
        return ()
    comments, count, position = [], 0, 0
    for found in re.finditer(_COMMENT_OR_TEXT, text):
        if found[1] and found.start():
            count += sum(map(len, text[position : found.start()].split()))
            position = found.end()
            comments.append((count, _tidy(found[1])))
    return tuple(comments)


def ends_line(comment: str) -> bool:
    return not comment.lstrip().startswith("/*")


def weave(text: str, comments: Inside, line_break: str) -> str:
    """`text` with its comments in their places, and `line_break` for each of its newlines."""
    in_front = [comment for count, comment in comments if not count]
    front = "".join(each + (line_break if ends_line(each) else " ") for each in in_front)
    comments = tuple(each for each in comments if each[0])
    parts: list[str] = []
    position = 0
    for offset, comment in zip(
        _offsets(text, comments), (each for _, each in comments), strict=True
    ):
        if offset > position:
            parts.append(_resumed(text[position:offset], parts).replace("\n", line_break))
        elif parts and ends_line(parts[-1]):
            parts.append(line_break + "   ")
        parts.append(f" {comment}")
        position = offset
    parts.append(_resumed(text[position:], parts).replace("\n", line_break))
    return front + "".join(parts)


def _resumed(text: str, before: list[str]) -> str:
    """The text that follows a comment."""
    if not before or text.startswith("\n"):
        return text
    return ("\n    " if ends_line(before[-1]) else " ") + text.lstrip(" ")


def _offsets(text: str, comments: Inside) -> list[int]:
    offsets: list[int] = []
    count = 0
    for word in re.finditer(r"\S+", text):
        count += len(word[0])
        while len(offsets) < len(comments) and comments[len(offsets)][0] <= count:
            offsets.append(max(word.end() - (count - comments[len(offsets)][0]), word.start()))
    return offsets + [len(text)] * (len(comments) - len(offsets))


def _tidy(comment: str) -> str:
    return re.sub(r"\r+\n", "\n", comment).rstrip() if "\r" in comment else comment.rstrip()
