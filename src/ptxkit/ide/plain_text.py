"""The Markdown that `reference/markdown.py` writes, for an editor that shows only plain text."""

import re

_MARKUP = re.compile(
    r"""^(?P<fence>`{3,})\w*\n(?P<block>(?s:.*?))\n(?P=fence)$
      | (?P<ticks>`++)[ ]?(?P<code>.+?)[ ]?(?P=ticks)(?!`)
      | \\(?P<escaped>[^\w\s]|_)
      | \[(?P<title>[^]\n]*)\]\((?P<address>[^)\s]*)\)
      | \*+""",
    re.MULTILINE | re.VERBOSE,
)


def plain_text(markdown: str) -> str:
    return _MARKUP.sub(_unmarked, markdown)


def _unmarked(found: re.Match[str]) -> str:
    if found["address"]:
        return f"{found['title']}: {found['address']}"
    return found["block"] or found["code"] or found["escaped"] or ""
