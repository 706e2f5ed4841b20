"""One pass over a file's directives: its macros, and which `#if`s each line stands under.

No branch is left out, since the outcome of a test may depend on the target or on another file.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from ptxkit.inline.cpp.configurations import PASSES, Branch, Configuration, Test, predefined
from ptxkit.inline.cpp.constants import evaluate
from ptxkit.inline.cpp.lexer import NAME, NOT_CODE, NUMBER, CppToken, tokens_in
from ptxkit.inline.cpp.macros import Expander, Macro, Macros, Stream
from ptxkit.inline.statements import CannotKnow, Range
from ptxkit.inline.traced import Traced
from ptxkit.isa.targets import Arch

_MOST_TESTS = 256  # over one line: those of each open `#if`, and of its `#elif`s so far
_ALWAYS = Test(PASSES, frozenset())
_DEFINED = "defined "  # before a name, this makes one token of the operator and its operand


class Directive(NamedTuple):
    """`branch` is that of the code after it."""

    word: str
    start: int
    end: int
    branch: Branch


class TooManyTests(CannotKnow):
    def __init__(self, directive: Directive) -> None:
        super().__init__(f"the whole file: this line is under more than {_MOST_TESTS} conditions")
        self.directive = directive


class Preprocessed:
    """`outline` is the code with its comments, literals and directives turned into spaces."""

    def __init__(self, code: Traced) -> None:
        self.code = code
        self.macros = Macros()
        self.strings: list[Range] = []
        self.directives = [Directive("", 0, 0, ())]
        self._open: list[list[tuple[Test, bool]]] = []  # for each `#if`, the tests so far
        self._tests: dict[object, Test] = {}
        lines: list[Range] = []
        parts, done = [], 0
        for found in NOT_CODE.finditer(code.text):
            start, end = found.span()
            parts += [code.text[done:start], " " * (end - start)]
            done = end
            if found.lastgroup:
                (lines if found.lastgroup == "directive" else self.strings).append((start, end))
        self.outline = "".join([*parts, code.text[done:]])
        words = [list(tokens_in(code.text, start + 1, end)) for start, end in lines]
        for (start, end), tokens, following in zip(lines, words, [*words[1:], []], strict=False):
            if tokens:
                self._obey(tokens[0].text, tokens[1:], [each.text for each in following])
            word = tokens[0].text if tokens else ""
            self.directives.append(Directive(word, start, end, self._branch()))
            if len(self.directives[-1].branch) > _MOST_TESTS:
                raise TooManyTests(self.directives[-1])

    def branch_at(self, offset: int) -> Branch:
        return self.directives[self._directive_before(offset)].branch

    def tokens_from(self, offset: int, configuration: Configuration) -> Iterator[CppToken]:
        """Those that are compiled, to the end of the file."""
        text, directives = self.code.text, self.directives
        for at in range(self._directive_before(offset), len(directives)):
            stop = directives[at + 1].start if at + 1 < len(directives) else len(text)
            if configuration.compiles(directives[at].branch):
                yield from tokens_in(text, max(offset, directives[at].end), stop)

    def expander(self, offset: int, configuration: Configuration) -> Expander:
        return Expander(self.code, self.macros, offset, configuration)

    def _directive_before(self, offset: int) -> int:
        return bisect_right(self.directives, offset, key=attrgetter("start")) - 1

    def _branch(self) -> Branch:
        return tuple(each for tests in self._open for each in tests)

    def _obey(self, word: str, tokens: list[CppToken], next_directive: list[str]) -> None:
        if word in ("if", "ifdef", "ifndef"):
            is_guard = word == "ifndef" and next_directive == ["define", *(t.text for t in tokens)]
            self._open.append([(_ALWAYS, True) if is_guard else self._condition(word, tokens)])
        elif word in ("else", "elif", "elifdef", "elifndef") and self._open:
            tests = self._open[-1]
            tests[-1] = (tests[-1][0], not tests[-1][1])
            tests.append((_ALWAYS, True) if word == "else" else self._condition(word, tokens))
        elif word == "endif" and self._open:
            self._open.pop()
        elif word == "define" and tokens:
            self.macros[tokens[0].text].append(Macro.read(tokens, self._branch()))
        elif word == "undef" and tokens:
            self.macros[tokens[0].text].append(Macro(tokens[0], self._branch(), None))

    def _condition(self, word: str, tokens: list[CppToken]) -> tuple[Test, bool]:
        """Conditions that are written alike share a test, and so have the same outcome."""
        has_own_macros = any(each.text in self.macros for each in tokens)
        if word.endswith("def"):
            tokens = [each._replace(text=_DEFINED + each.text) for each in tokens[:1]]
        tokens = list(_with_defined_joined(tokens))
        key = tokens[0].start if has_own_macros and tokens else tuple(t.text for t in tokens)
        if key not in self._tests:
            self._tests[key] = self._test(tokens, self._branch() if has_own_macros else ())
        return self._tests[key], not word.endswith("ndef")

    def _test(self, tokens: list[CppToken], branch: Branch) -> Test:
        outcomes: dict[Arch, set[bool | None]] = defaultdict(set)
        ways = Configuration().taking(branch).explore(partial(self._expanded, tokens))
        try:
            for configuration, expanded in ways:
                for target, value in _values(expanded, configuration.possible).items():
                    outcomes[target].add(None if value is None else bool(value))
        except (CannotKnow, RecursionError):
            outcomes.clear()
        true_for, false_for = (
            frozenset(target for target, seen in outcomes.items() if seen == {outcome})
            for outcome in (True, False)
        )
        return Test(true_for, false_for)

    def _expanded(self, tokens: list[CppToken], configuration: Configuration) -> list[CppToken]:
        offset = tokens[0].start if tokens else 0

        def settled(token: CppToken) -> CppToken:
            macro = self.macros.in_force(token.text.removeprefix(_DEFINED), offset, configuration)
            value = str(int(bool(macro) and macro.body is not None)) if macro else None
            return token._replace(kind=NUMBER, text=value) if value else token

        expanded = _with_defined_joined(self.expander(offset, configuration).expand(tokens))
        return [settled(each) if each.text.startswith(_DEFINED) else each for each in expanded]


def _with_defined_joined(tokens: Sequence[CppToken]) -> Iterator[CppToken]:
    stream = Stream(tokens)
    while token := stream.take():
        if token.text == "defined" and (name := stream.take()):
            if name.text == "(":
                name, _ = stream.take() or name, stream.take()
            token = token._replace(kind=NAME, text=_DEFINED + name.text)
        yield token


def _values(tokens: list[CppToken], targets: frozenset[Arch]) -> dict[Arch, int | None]:
    def value_of(target: Arch, name: str) -> int | None:
        value = predefined(name.removeprefix(_DEFINED), target)
        return bool(value) if value is not None and name.startswith(_DEFINED) else value

    if targets and not any("__CUDA_ARCH" in each.text for each in tokens):
        return dict.fromkeys(targets, evaluate(tokens, partial(value_of, min(targets))))
    return {target: evaluate(tokens, partial(value_of, target)) for target in targets}
