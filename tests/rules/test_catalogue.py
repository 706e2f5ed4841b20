import ast
import re
from pathlib import Path

import pytest

import ptxkit
from ptxkit.rules import check
from ptxkit.rules.catalogue import all_rules, find_rule
from tools import cuda

HEADER = ".version 9.0\n.target sm_90\n"
KERNEL = """.entry example(.param .u64 input)
{{
.reg .pred %p<8>;
.reg .b16 %rs<8>;
.reg .b32 %r<8>;
.reg .b64 %rd<8>;
.reg .f32 %f<8>;
.reg .f64 %fd<8>;
{}
}}
"""
OWN_LIMITS = {"too-deep"}
MAKERS = {"error", "warning", "fault", "Mismatch", "Problem"}
RULES = pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())


def whole(rule, example):
    if rule.within == "file":
        return example
    header, rest = re.fullmatch(r"((?:\.(?:version|target) .*\n)*)((?s:.*))", example).groups()
    return (header or HEADER) + (KERNEL.format(rest) if rule.within == "kernel" else rest)


def problems(rule, example):
    return check(ptxkit.parse(whole(rule, example), tolerant=True))


@RULES
def test_the_wrong_example_gives_the_code_and_the_right_one_nothing(rule):
    assert [each.code for each in problems(rule, rule.wrong)] == [rule.code]
    assert problems(rule, rule.right) == []


@RULES
@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
def test_ptxas_agrees_with_the_examples(rule):
    is_error = any(each.severity == "error" for each in problems(rule, rule.wrong))
    is_refused = bool(cuda.front_end_errors(whole(rule, rule.wrong)))
    assert is_refused == (is_error and rule.code not in OWN_LIMITS)
    assert cuda.front_end_errors(whole(rule, rule.right)) == ""


def codes_in(path):
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            given = call.args[:1] if name in MAKERS else []
            given += [keyword.value for keyword in call.keywords if keyword.arg == "code"]
            yield from (each.value for each in given if isinstance(each, ast.Constant))


def test_every_code_in_the_source_has_an_entry():
    package = Path(ptxkit.__file__).parent
    paths = (path for top in ("isa", "syntax", "rules") for path in (package / top).rglob("*.py"))
    used = {code for path in paths for code in codes_in(path)}
    assert {"syntax", "unknown-instruction", "unclosed-block"} <= used
    assert used <= all_rules().keys()


def test_a_rule_prints_with_both_examples():
    assert str(find_rule("operand-count")).endswith(
        "Wrong:\n    add.s32 %r1, %r2;\n\nRight:\n    add.s32 %r1, %r1, %r2;"
    )
    assert find_rule("no-such-code") is None
