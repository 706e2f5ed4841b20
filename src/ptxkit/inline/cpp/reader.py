"""Finds each place where C++ source has PTX, and reads it under each `#if` that bears on it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from ptxkit.inline.cpp.asm_syntax import joined, read_asm
from ptxkit.inline.cpp.configurations import HOST, Configuration
from ptxkit.inline.cpp.lexer import NAME, STRING, CppToken, string_value
from ptxkit.inline.cpp.macros import (
    Expander,
    Macro,
    NotClosed,
    PastLimit,
    Stream,
    unknown_arguments,
)
from ptxkit.inline.cpp.preprocessing import Preprocessed, TooManyTests
from ptxkit.inline.cpp.surroundings import Surroundings, Walker
from ptxkit.inline.recognition import module_string
from ptxkit.inline.statements import AsmSite, CannotKnow, Range, SourcePlace, Unread, Variant
from ptxkit.inline.traced import Traced

_KEYWORDS = ("asm", "__asm", "__asm__")
_MAY_HAVE_PTX = re.compile(r"asm(?:__)?\b|\.version")
_SYMBOL = re.compile(r"[\w.$@?]+")
_PARENTHESIS = re.compile(r"\b(\w++)\s*+\(|[()]")


def sites_in(code: Traced) -> list[AsmSite]:
    """In the order of the file."""
    if not _MAY_HAVE_PTX.search(code.text):
        return []
    try:
        reader = _Reader(Preprocessed(code))
    except TooManyTests as problem:
        place = SourcePlace(code.extent(problem.directive.start, problem.directive.end))
        return [AsmSite((Unread(place, str(problem)),))]
    sites = [*reader.in_code(), *reader.in_unused_macros(), *reader.in_strings()]
    return sorted(sites, key=lambda site: (place := site.variants[0].place).use or place.range)


class _Reading(NamedTuple):
    """The statements at one place under one configuration, and where that place ends."""

    statements: list[Variant]
    end: int


class _Reader:
    def __init__(self, file: Preprocessed) -> None:
        self._file = file
        self._code = file.code
        self._leading_to_asm = file.macros.leading_to(_KEYWORDS)
        self._used: set[int] = set()  # macros, by offset
        self._not_closed: set[int] = set()  # so that each is not read to the end of the file

    def in_code(self) -> Iterator[AsmSite]:
        walker, done = Walker(self._file), 0
        for start, end in self._starts():
            if start >= done:
                read = partial(self._read_code, start, walker.at(start))
                sites, done = self._explore(read, start, end)
                walker.skip_to(max(done, end))
                yield from sites

    def in_unused_macros(self) -> Iterator[AsmSite]:
        """A header's macro is judged where it is defined, as far as it can be without arguments."""
        macros = (each for name in self._leading_to_asm for each in self._file.macros.get(name, ()))
        for macro in sorted(macros, key=lambda each: -each.name.start):  # a user before the used
            if macro.name.start not in self._used:
                read = partial(self._read_macro, macro)
                yield from self._explore(read, macro.name.start, macro.name.end)[0]

    def in_strings(self) -> Iterator[AsmSite]:
        """Whole modules."""
        text, outline, done = self._code.text, self._file.outline, 0
        first, previous_end = 0, -1
        for start, end in self._file.strings:
            if previous_end < 0 or outline[previous_end:start].strip(" \t\r\n\\"):
                first = start
            previous_end = end
            if start >= done and text.find(".version", start, end) >= 0:
                sites, done = self._explore(partial(self._read_string, first), first, end)
                yield from sites

    def _starts(self) -> list[Range]:
        """Each `asm`, and each use of a macro that may give one by its body or its arguments."""
        outline, macros = self._file.outline, self._file.macros
        starts = sorted(each.span() for each in _any_of(self._leading_to_asm).finditer(outline))
        calls = []
        for name, end in _calls_in(outline, macros) if macros and starts else ():
            following = bisect_left(starts, (name.end(), 0))
            if following < len(starts) and starts[following][0] < end:
                calls.append(name.span(1))
        return sorted({*starts, *calls})

    def _explore(
        self, read: Callable[[Configuration], _Reading], start: int, end: int
    ) -> tuple[list[AsmSite], int]:
        def attempt(configuration: Configuration) -> _Reading:
            try:
                return read(configuration)
            except (CannotKnow, RecursionError) as problem:
                return unread(problem)

        def unread(problem: Exception) -> _Reading:
            reason = str(problem) if isinstance(problem, CannotKnow) else "its macros nest too deep"
            return _Reading([Unread(SourcePlace(self._code.extent(start, end)), reason)], end)

        around = Configuration().taking(self._file.branch_at(start))
        if not around.reach.possible:
            reason = "only for the host" if around.possible else "for no target"
            is_statement = self._file.outline[start:end] in self._leading_to_asm
            ways = [(around, unread(CannotKnow(f"its `#if` is true {reason}")))] * is_statement
        else:
            try:
                ways = [each for each in around.explore(attempt) if each[0].reach.possible]
            except CannotKnow as problem:
                ways = [(around, unread(problem))]
        is_guessed = any(configuration.is_guessed for configuration, _ in ways)
        by_statement = zip_longest(*(reading.statements for _, reading in ways))
        sites = [AsmSite(tuple(filter(None, each)), is_guessed) for each in by_statement]
        return sites, max((reading.end for _, reading in ways), default=end)

    def _read_code(self, start: int, around: Surroundings, way: Configuration) -> _Reading:
        if start in self._not_closed:
            raise NotClosed
        stream = Stream(self._file.tokens_from(start, way))
        expander = self._file.expander(start, way)
        try:
            statements = list(self._statements(stream, expander, around, way))
        except NotClosed as problem:
            self._not_closed |= problem.others
            raise
        except PastLimit as problem:
            place = SourcePlace(self._code.extent(start, stream.end))
            return _Reading([Unread(place, str(problem))], stream.end)
        use = self._code.extent(start, stream.end)
        if statements and statements[0].place.range[0] == use[0]:  # no macro gave it
            return _Reading(statements, stream.end)
        placed = [each._replace(place=each.place._replace(use=use)) for each in statements]
        return _Reading(placed, stream.end)

    def _read_macro(self, macro: Macro, way: Configuration) -> _Reading:
        expander = self._file.expander(len(self._code.text), way)
        stream = Stream(())
        stream.pending = expander.substituted(macro, unknown_arguments(macro))[::-1]
        around = Surroundings(is_conditional=True)
        return _Reading(list(self._statements(stream, expander, around, way)), 0)

    def _read_string(self, start: int, way: Configuration) -> _Reading:
        stream = Stream(self._file.tokens_from(start, way))
        expander = self._file.expander(start, way)
        tokens = []
        while (token := expander.next_of(stream)) and token.kind == STRING:
            tokens.append(token)
        found = module_string(joined(tokens, self._code)) if tokens else None
        if found and token and token.text not in ";,)}":
            found = found._replace(doubt="more text may be joined to it")
        return _Reading([found] if found else [], stream.end)

    def _statements(
        self, stream: Stream, expander: Expander, around: Surroundings, way: Configuration
    ) -> Iterator[Variant]:
        """Those that the stream's first token gives: one for `asm`, and any number for a macro."""
        head: list[str] = []
        while token := stream.take():
            if expander.replace(token, stream):
                pass
            elif token.text in _KEYWORDS:
                inner = around.under(" ".join(head)) if head else around
                if head.count("(") > head.count(")"):
                    inner = inner._replace(is_conditional=True)
                inner = inner._replace(function=around.function)
                yield from self._statement(token, stream, expander, inner, way)
            else:
                head.append(token.text)
            if not stream.pending:
                break
        self._used.update(each.name.start for each in expander.used)

    def _statement(
        self,
        keyword: CppToken,
        stream: Stream,
        expander: Expander,
        around: Surroundings,
        way: Configuration,
    ) -> Iterator[Variant]:
        qualifiers = []
        while (token := expander.next_of(stream)) and token.kind == NAME:
            qualifiers.append(token.text)
        if not token or token.text != "(":  # a name, or MSVC's `__asm { ... }`
            return
        *inside, close = stream.until_closed(unless=_KEYWORDS)
        end = close.end if close.end > keyword.start else keyword.end
        place = SourcePlace(self._code.extent(keyword.start, end), None, around.function)
        inside = expander.expand(inside)
        try:
            asm = read_asm(inside, self._code, place)
        except CannotKnow as problem:
            known = (string_value(each, self._code).text for each in inside if each.kind == STRING)
            yield Unread(place, str(problem), "".join(known))
            return
        is_word = not qualifiers and inside[-1].kind == STRING and _SYMBOL.fullmatch(asm.text.text)
        if is_word and not self._starts_statement(keyword):
            return  # it names a symbol, as in `int f() asm("g");`
        is_sure = bool(way.certain) and not around.is_conditional
        # An unknown qualifier is a macro, most likely for `volatile`.
        yield asm._replace(
            is_volatile=any("inline" not in each for each in qualifiers),
            reach=way.reach if is_sure else way.reach.in_doubt(),
            is_in_device_code=is_sure and (around.is_device or HOST not in way.possible),
            doubt=expander.doubt,
        )

    def _starts_statement(self, keyword: CppToken) -> bool:
        """False in a macro's body, where what stands before it is not known."""
        outline = self._file.outline
        is_in_code = outline.startswith(keyword.text, keyword.start)
        return is_in_code and outline[: keyword.start].rstrip().endswith((";", "{", "}"))


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names)))})\b")


def _calls_in(outline: str, names: Container[str]) -> Iterator[tuple[re.Match[str], int]]:
    """Each of these names that has arguments, with their end."""
    opened = []
    for found in _PARENTHESIS.finditer(outline):
        if found[0] != ")":
            opened.append(found)
        elif opened and (call := opened.pop())[1] in names:
            yield call, found.end()
