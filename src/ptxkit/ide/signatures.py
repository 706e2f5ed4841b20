"""The operands that the instruction being typed takes, and which of them comes now."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ptxkit.analysis.scopes import Scope
from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import cut, short_name
from ptxkit.ide.document import Document
from ptxkit.ide.operand_places import (
    Expectation,
    expectations,
    separated,
    standing,
    written_operands,
)
from ptxkit.ide.phrases import Phrase
from ptxkit.ide.sites import dialect_of, phrase_of, site_at
from ptxkit.ide.spelling import parameter_spelled
from ptxkit.ide.statement_hover import expected_item
from ptxkit.isa.model import OperandSpec, spell_operands
from ptxkit.nodes import CallPrototype, Function, Variable
from ptxkit.reference.markdown import code, item_line, prose

_LONGEST_NAME = 60


class SignatureParameter(NamedTuple):
    """`start` and `end` count in the signature's label."""

    start: int
    end: int
    documentation: str


class Signature(NamedTuple):
    label: str
    documentation: str
    parameters: tuple[SignatureParameter, ...]
    active_parameter: int | None


class SignatureHelp(NamedTuple):
    signatures: list[Signature]
    active: int = 0


def signature_help(document: Document, offset: int) -> SignatureHelp | None:
    """Each form that fits what is typed so far. In a call, the callee's parameters."""
    site = site_at(document, offset)
    phrase = phrase_of(document, site, offset, is_typing=True)
    expected = expectations(phrase, dialect_of(document)) if phrase and site.block else []
    if not (phrase and expected):
        return None
    if expected[0].match.opcode.takes_lists and (call := _of_call(phrase, site.scope)):
        return SignatureHelp([call])
    signatures: dict[str, Signature] = {}
    for each in expected:
        signature = _of_form(phrase.mnemonic, each)
        signatures.setdefault(signature.label, signature)
    found = [each for each in signatures.values() if each.parameters]
    return SignatureHelp(found) if found else None


def _of_form(mnemonic: str, expected: Expectation) -> Signature:
    specs = standing(expected.match)
    leaves = [leaf for spec in specs for leaf in spec.leaves()]
    # Each name stands once in the line, so it can be found there and given its type.
    pieces = re.split(r"(\w+)", spell_operands(specs))
    label, parameters = f"{mnemonic} {pieces[0]}", []
    for leaf, after in zip(leaves, pieces[2::2], strict=True):
        own = expected._replace(spec=leaf)
        text = leaf.name + _type_of(own, leaf)
        documentation = item_line(expected_item(own))
        parameters.append(SignatureParameter(len(label), len(label + text), documentation))
        label += text + after
    names = [leaf.name for leaf in leaves]
    active = names.index(expected.spec.name) if expected.spec else None
    return Signature(label, prose(expected.match.opcode.summary), tuple(parameters), active)


def _type_of(expected: Expectation, leaf: OperandSpec) -> str:
    types = [f".{each}" for each in expected.types if each not in ("any", "name")]
    if leaf.kind != "value" or not types:
        return ""
    length = expected.match.length(leaf)
    return f": {f'{length} x ' if length else ''}{'/'.join(types)}"


def _of_call(phrase: Phrase, scope: Scope) -> Signature | None:
    """None unless the offset is in one of its lists, and the callee or a prototype is named."""
    *before, own = written_operands(phrase, phrase.at)
    operands = [each for each in written_operands(phrase) if each]
    named = (scope[each[0].text] for each in operands if each[0].kind == "name")
    callees = (each.declaration for each in named if each)
    callee = next((each for each in callees if isinstance(each, Function | CallPrototype)), None)
    if not (callee and own and own[0].text == "(") or own[-1].text == ")":
        return None
    label, parameters = _with_list("", callee, callee.returns) if callee.returns else ("", [])
    name = f"{label} {cut(callee.name, _LONGEST_NAME)}".lstrip()
    label, arguments = _with_list(name, callee, callee.params)
    index, listed = len(separated(own[1:])) - 1, arguments if before else parameters
    active = index + len(parameters) * bool(before) if index < len(listed) else None
    is_mangled = demangle(callee.name) != callee.name
    documentation = code(short_name(callee.name, 4 * _LONGEST_NAME)) if is_mangled else ""
    return Signature(label, documentation, (*parameters, *arguments), active)


def _with_list(
    label: str, callee: Function | CallPrototype, listed: Sequence[Variable]
) -> tuple[str, list[SignatureParameter]]:
    label, parameters = label + "(", []
    for at, each in enumerate(listed):
        label += ", " * bool(at)
        text = parameter_spelled(each, callee)
        parameters.append(SignatureParameter(len(label), len(label + text), ""))
        label += text
    return label + ")", parameters
