import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ptxkit
from tests.samples import SAMPLES, each_sample, kernel, sample
from tools.fuzz.invariants import check_text

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

LINES = [line for path in SAMPLES for line in path.read_text().splitlines()]
WORDS = sorted({token.text for token in ptxkit.tokenize(sample("syntax"))})
ODDITIES = ["\n", "\r\n", " ", "\t", "/* c */", "// c\n", "/*", '"', "\0", "\ufeff", "é", "\udce9"]


@each_sample
def test_samples(text):
    assert not ptxkit.parse(text).diagnostics
    check_text(text)


@seeded
@given(st.text())
def test_any_text(text):
    check_text(text)


@seeded
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(ODDITIES), max_size=25), st.booleans())
def test_any_tokens(words, in_kernel):
    text = " ".join(words)
    check_text(kernel(text) if in_kernel else text)


@seeded
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=6), st.data())
def test_damaged_lines(lines, data):
    text = "\n".join(lines)
    at = data.draw(st.integers(0, len(text)))
    inserted = data.draw(st.sampled_from(["", ",", " ", "0", *ODDITIES]))
    check_text(kernel(text[:at] + inserted + text[at + data.draw(st.integers(0, 2)) :]))


@pytest.mark.parametrize("comment", ["/* c */", "// c\n", '\n# 1 "a.cu"\n'])
def test_a_comment_may_follow_every_token(comment):
    tokens = ptxkit.tokenize(sample("syntax"))
    text, pieces = sample("syntax"), []
    for token, following in pairwise(tokens):
        is_joined = following.kind == "dot_word" and following.span.start == token.span.end
        is_whole_line = token.kind in ("comment", "line_marker")
        pieces += [token.text, "" if is_joined else "\n" if is_whole_line else f" {comment} "]
    commented = "".join(pieces) + tokens[-1].text
    if "#" not in comment:
        assert ptxkit.parse(commented).same_as(ptxkit.parse(text))
    check_text(commented)


@pytest.mark.parametrize("name", ["syntax", "legacy", "debug"])
def test_no_truncation_inside_a_statement_or_function_passes(name):
    text = sample(name)
    header = text[: text.index("\n", text.index(".target")) + 1]
    for statement in ptxkit.parse(text).directives:
        whole = str(statement)
        if whole[-1] not in ";}":
            continue  # a cut `.file 1 "a", 17` is another directive, and as good
        cuts = {found.end() for found in re.finditer(r"\w\w?|\S", whole[:-1])}
        for cut in sorted(cuts)[:: max(len(cuts) // 60, 1)]:
            assert ptxkit.parse(header + whole[:cut], tolerant=True).diagnostics, whole[:cut]


@pytest.mark.parametrize("lost", ";{}")
def test_one_missing_token_is_one_error(lost):
    text = sample("syntax")
    prototypes = [f.span.end for f in ptxkit.parse(text).functions if not f.body]
    for token in ptxkit.tokenize(text):
        if token.text == lost and token.span.end not in prototypes:  # ptxas lets those go
            damaged = text[: token.span.start] + text[token.span.end :]
            assert len(ptxkit.parse(damaged, tolerant=True).diagnostics) == 1, token.span
