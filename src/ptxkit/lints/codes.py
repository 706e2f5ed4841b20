"""All the codes of `check` and `lint`: what each means, and choosing among them."""

from __future__ import annotations

from collections.abc import Iterable

from ptxkit.diagnostics import did_you_mean, quoted
from ptxkit.inline.codes import ASM_RULES
from ptxkit.lints.definition import GROUPS, LINTS
from ptxkit.rules.rule import RULES, Rule


def rules_by_code() -> dict[str, list[Rule]]:
    """In alphabetical order."""
    found: dict[str, list[Rule]] = {}
    for rule in sorted((*RULES, *ASM_RULES, *LINTS), key=lambda each: each.code):
        found.setdefault(rule.code, []).append(rule)
    return found


def explain_code(code: str) -> str | None:
    """For a group, it lists the lints."""
    if code in GROUPS:
        return "\n".join(f"{each.code:26}{each.summary}" for each in LINTS if each.group == code)
    rules = rules_by_code().get(code)
    if not rules:
        return None
    title = f"{code} (a {rules[0].group} lint)" if rules[0].group in GROUPS else code
    return "\n\n".join([title, *(each.describe() for each in rules)])


def codes_named(names: Iterable[str]) -> frozenset[str]:
    """The codes that some codes and groups stand for. ValueError for a name that is neither."""
    codes: set[str] = set()
    for name in [names] if isinstance(names, str) else names:
        if name in GROUPS:
            codes.update(each.code for each in LINTS if each.group == name)
        elif name in (known := rules_by_code()):
            codes.add(name)
        else:
            hint = "".join(f": {each}" for each in did_you_mean(name, [*known, *GROUPS]))
            raise ValueError(f"no code is called {quoted(name)}{hint}")
    return frozenset(codes)


def lints_named(names: Iterable[str]) -> frozenset[str]:
    """The codes and groups as they are. ValueError unless each is that of a lint."""
    given = frozenset([names] if isinstance(names, str) else names)
    for code in sorted(codes_named(given) - {each.code for each in LINTS}):
        raise ValueError(f"`{code}` is a code of `check`, not a lint")
    return given
