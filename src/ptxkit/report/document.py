"""Puts the reports of a run's modules together as one HTML file."""

from __future__ import annotations

import base64
import hashlib
import html
from collections import Counter
from collections.abc import Iterator, Sequence

import ptxkit
from ptxkit.diagnostics import printable
from ptxkit.explore.wording import short_paths
from ptxkit.highlighting.patterns import token_patterns
from ptxkit.report import bundling
from ptxkit.report.comparison import Comparison
from ptxkit.report.explanations import code_explanations
from ptxkit.report.modules import ModuleReport
from ptxkit.report.notices import source_use
from ptxkit.report.origins import CONTEXT
from ptxkit.report.packing import Record, packed

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{styles}</style>
</head>
<body>
<noscript>This report needs JavaScript. It makes no request.</noscript>
{parts}
<script type="module">{script}</script>
</body>
</html>
"""
_POLICY = (
    "default-src 'none'; script-src '{script}'; style-src '{styles}'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)


def page(
    title: str,
    new: Sequence[ModuleReport],
    comparison: Comparison | None,
    notices: Sequence[str],
    *,
    has_source: bool,
) -> str:
    """But for its title, no text of the input stands in the HTML: all is in packed records."""
    old = comparison.old if comparison else ()
    reports = [*new, *old]
    use = source_use(reports)
    index = {
        "title": title,
        "version": ptxkit.__version__,
        "modules": [*_keyed(new, is_old=False), *_keyed(old, is_old=True)],
        "comparison": comparison and {"old_title": comparison.old_title, "pairs": comparison.pairs},
        "codes": code_explanations(f["code"] for e in reports for f in e.summary["findings"]),
        "notices": notices,
        "sources": {
            "is_wanted": has_source,
            "context": CONTEXT,
            "embedded": [{"path": path, "lines": len(own)} for path, own in use.embedded.items()],
            "withheld": [{"path": path, "reason": why} for path, why in use.withheld.items()],
        },
        "tokens": token_patterns(),
    }
    explanations = {key: record for e in reports for key, record in e.explanations.items()}
    parts = {"index": packed(index), "explanations": packed([*explanations.items()])}
    for at, report in enumerate(reports):
        parts |= {f"unit-{at}-{unit}": part for unit, part in enumerate(report.parts)}
    parts |= comparison.parts if comparison else {}
    script, styles = bundling.script(), bundling.styles()
    return _PAGE.format(
        policy=_POLICY.format(script=_digest(script), styles=_digest(styles)),
        title=html.escape(printable(f"{title} - ptxkit report")),
        styles=styles,
        script=script,
        parts="\n".join(
            f'<script type="text/plain" id="{id}">{text}</script>' for id, text in parts.items()
        ),
    )


def _keyed(reports: Sequence[ModuleReport], *, is_old: bool) -> Iterator[Record]:
    """A unit's key, which an address holds, is its name. Later ones of that name are numbered."""
    seen = Counter[str]()
    short_names = short_paths([each.summary["name"] for each in reports])
    for report, short_name in zip(reports, short_names, strict=True):
        units = []
        for unit in report.summary["units"]:
            name = "old~" * is_old + printable(unit["name"])
            seen[name] += 1
            units.append(unit | {"key": name + f"~{seen[name]}" * (seen[name] > 1)})
        units[-1]["title"] = short_name
        yield report.summary | {"units": units, "short_name": short_name, "is_old": is_old}


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
