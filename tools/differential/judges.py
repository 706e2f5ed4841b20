"""The verdicts of ptxas and of ptxkit: each a first error, or "" for a case that passes."""

import re
from collections.abc import Sequence
from functools import cache

import ptxkit
from ptxkit.rules import codegen
from ptxkit.rules.rule import RULES
from tools import cuda
from tools.differential.cases import FIRST_LINE, Case, module_of

_ERROR = re.compile(r"(?:in\.ptx, line (\d+); )?(error|fatal) *: (.*)")
_INSTRUCTION = re.compile(r"instruction '(\w+)")


@cache
def late_codes() -> set[str]:
    """Those for faults of code generation, which ptxas's front end does not see."""
    homes = {rule.code: getattr(rule.function, "__module__", "") for rule in RULES}
    return {code for code, home in homes.items() if home.startswith(codegen.__name__)}


def ptxkit_verdicts(cases: Sequence[Case]) -> list[str]:
    verdicts = [""] * len(cases)
    for each in ptxkit.check(ptxkit.parse(module_of(cases), tolerant=True)):
        if each.severity == "error" and each.code not in late_codes():
            at = each.span.line - FIRST_LINE if each.span else -1
            for index in [at] if at in range(len(cases)) else range(len(cases)):
                verdicts[index] = verdicts[index] or f"{each.code}: {each.message}"
    return verdicts


def front_end_verdicts(cases: Sequence[Case]) -> list[str]:
    """Quick, and nearly always what each case would get alone."""
    verdicts: list[str] = []
    while rest := cases[len(verdicts) :]:
        verdicts += _until_fatal(rest)
    passed = [case for case, verdict in zip(cases, verdicts, strict=True) if not verdict]
    if len(passed) == len(cases):
        return verdicts
    # ptxas has a second round of checks, for a module in which the first found nothing.
    again = iter(front_end_verdicts(passed))
    return [verdict or next(again) for verdict in verdicts]


def _until_fatal(cases: Sequence[Case]) -> list[str]:
    """Verdicts on at least the first case: a syntax error or a crash ends the run."""
    messages = cuda.front_end_errors(module_of(cases))
    verdicts = [""] * len(cases)
    for line, severity, text in _ERROR.findall(messages):
        at = int(line or 0) - FIRST_LINE
        if at in range(len(cases)):
            verdicts[at] = verdicts[at] or text
            if severity == "fatal":
                return verdicts[: at + 1]
        elif "aborted due to errors" in text and any(verdicts):
            return verdicts
    if not messages:
        return verdicts
    if len(cases) == 1:
        return [verdicts[0] or _first_error(messages)]
    return _until_fatal(cases[: len(cases) // 2])


def ptxas_verdict(case: Case) -> str | None:
    """The verdict of a whole run on this case alone; None if it fails only after the front end."""
    text = module_of([case])
    arch = f"-arch=sm_{cuda.arch_of(text)}"
    made, messages = cuda.ptxas(text, "-c", arch)
    if "Compile only" in messages or "with ABI" in messages:
        made, messages = cuda.ptxas(text, arch)
    if made is not None:
        return ""
    error = _first_error(messages)
    named = _INSTRUCTION.search(error)
    in_expansion = named and not case.opcode.startswith(named[1])
    on_its_line = f"in.ptx, line {FIRST_LINE};" in messages
    return error if on_its_line and not in_expansion and cuda.front_end_errors(text) else None


def _first_error(messages: str) -> str:
    found = _ERROR.search(messages)
    return found[3] if found else "ptxas crashed"
