"""Draws cases, has both judges rule on them, and counts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ptxkit.isa.model import Opcode
from tools.differential.cases import Case, Header
from tools.differential.drawing import draw
from tools.differential.judges import front_end_verdicts, ptxas_verdict, ptxkit_verdicts
from tools.differential.mutations import MUTATIONS, mutate

_BATCH = 250
_LEGAL, _UNFILTERED = 0.2, 0.15  # the shares of cases that are not mutated


class Outcome(NamedTuple):
    case: Case
    ptxas: str | None  # None where the case fails only after the front end
    ptxkit: str

    @property
    def disagrees(self) -> bool:
        return self.ptxas is not None and bool(self.ptxas) != bool(self.ptxkit)


def draw_cases(
    opcodes: Sequence[Opcode], count: int, seed: int, mutations: list[str] = MUTATIONS
) -> list[Case]:
    """At most `count` different cases. An instruction with more forms gets more of them."""
    random = Random(seed)
    weights = [sum(1 + len(form.slots) for form in opcode.forms) ** 0.5 for opcode in opcodes]
    cases = []
    for opcode in random.choices(opcodes, weights, k=count):
        share = random.random()
        case, match = draw(random, opcode, legal=share >= _UNFILTERED)
        is_plain = share < _UNFILTERED + _LEGAL
        cases.append(case if is_plain else mutate(random, case, match, mutations) or case)
    return list(dict.fromkeys(cases))


def judge(cases: Iterable[Case]) -> Iterator[Outcome]:
    by_header: dict[Header, list[Case]] = defaultdict(list)
    for case in cases:
        by_header[case.header].append(case)
    for group in by_header.values():
        for start in range(0, len(group), _BATCH):
            batch = group[start : start + _BATCH]
            for outcome in map(Outcome, batch, front_end_verdicts(batch), ptxkit_verdicts(batch)):
                yield _alone(outcome.case) if outcome.disagrees else outcome


def _alone(case: Case) -> Outcome:
    return Outcome(case, ptxas_verdict(case), ptxkit_verdicts([case])[0])


def report(outcomes: Sequence[Outcome], examples: int) -> Iterator[str]:
    groups: dict[tuple[str, ...], list[Outcome]] = defaultdict(list)
    for each in outcomes:
        if each.disagrees:
            message = re.sub(r"`[^`]*`|'[^']*'|\d+", "", each.ptxas or each.ptxkit)
            groups["missed" if each.ptxas else "false error", each.case.opcode, message].append(
                each
            )
    for (kind, *_), group in sorted(groups.items()):
        group.sort(key=lambda each: (bool(each.case.mutation), len(str(each.case))))
        yield f"{kind} x{len(group)}: {group[0].ptxas or group[0].ptxkit}"
        for case, _, _ in group[:examples]:
            brief = re.sub(r"(\{(?:[^,{}]+, ){3})(?:[^,{}]+, ){5,}", r"\1..., ", str(case))
            yield f"    {brief}  // {case.header}, {case.mutation or 'as drawn'}"
    accepted = [each for each in outcomes if each.ptxas == ""]
    yield _figure("valid forms passed", [each for each in accepted if not each.case.mutation])
    yield _figure("accepted mutations passed", [each for each in accepted if each.case.mutation])
    yield _figure("refusals caught", [each for each in outcomes if each.ptxas])
    yield f"set aside, as they fail after the front end: {sum(o.ptxas is None for o in outcomes)}"


def _figure(title: str, outcomes: list[Outcome]) -> str:
    wrong = sum(each.disagrees for each in outcomes)
    right = len(outcomes) - wrong
    return f"{title}: {right} of {len(outcomes)} ({right / max(len(outcomes), 1):.2%}), {wrong} not"
