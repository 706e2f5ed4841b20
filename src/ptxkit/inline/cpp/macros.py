"""The macros that a file defines, and their expansion."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from ptxkit.diagnostics import quoted
from ptxkit.inline.cpp.configurations import Branch, Configuration
from ptxkit.inline.cpp.lexer import NAME, NUMBER, OTHER, STRING, CppToken, tokens_in
from ptxkit.inline.statements import HOLE, CannotKnow
from ptxkit.inline.traced import Traced
from ptxkit.limits import MAX_DEPTH

MOST_EXPANDED_TOKENS = 200_000  # for one statement
_COUNTERS = ("__LINE__", "__COUNTER__")
_NOTHING = CppToken(OTHER, "", 0, 0)  # an empty argument, while `##` may still take it


class Macro(NamedTuple):
    """A `#define`, or an `#undef` if it has no body. The last parameter may take all the rest."""

    name: CppToken
    branch: Branch
    body: Sequence[CppToken] | None
    parameters: tuple[str, ...] | None = None
    is_variadic: bool = False

    @staticmethod
    def read(tokens: Sequence[CppToken], branch: Branch) -> Macro:
        """From the tokens after `#define`."""
        name, *rest = tokens
        texts = [each.text for each in rest]
        if texts[:1] != ["("] or rest[0].is_spaced or ")" not in texts:
            return Macro(name, branch, rest)
        close = texts.index(")")
        listed = [each for each in "".join(texts[1:close]).split(",") if each]
        parameters = tuple(each.removesuffix("...") or "__VA_ARGS__" for each in listed)
        return Macro(name, branch, rest[close + 1 :], parameters, "..." in texts[:close])


class Macros(defaultdict[str, list[Macro]]):
    """Each name's definitions, in the order of the file."""

    def __init__(self) -> None:
        super().__init__(list)

    def in_force(self, name: str, offset: int, configuration: Configuration) -> Macro | None:
        earlier = (each for each in reversed(self.get(name, ())) if each.name.start < offset)
        return next((each for each in earlier if configuration.compiles(each.branch)), None)

    def leading_to(self, names: Iterable[str]) -> set[str]:
        """These names, and the macros that may expand to one of them."""
        users = defaultdict(set)
        for name, definitions in self.items():
            for token in (token for each in definitions for token in each.body or ()):
                users[token.text].add(name)
        found, pending = set(names), list(names)
        while pending:
            new = users[pending.pop()] - found
            found |= new
            pending += new
        return found


class PastLimit(CannotKnow):
    """All that was read with it is given up, or each call inside would be tried in vain too."""


class NotClosed(CannotKnow):
    """`others` has the offsets of later words whose `(` is open at the end of the file too."""

    def __init__(self, others: Iterable[int] = ()) -> None:
        super().__init__("its `(` is not closed")
        self.others = set(others)


class Stream:
    """Tokens to be read: first those that macros have put back, then the file's own."""

    def __init__(self, tokens: Iterable[CppToken]) -> None:
        self.pending: list[CppToken] = []  # reversed
        self.end = 0  # of the last token that was taken from the file
        self._tokens = iter(tokens)
        self._ahead: CppToken | None = None

    def peek(self) -> CppToken | None:
        if self.pending:
            return self.pending[-1]
        self._ahead = self._ahead or next(self._tokens, None)
        return self._ahead

    def take(self) -> CppToken | None:
        if self.pending:
            return self.pending.pop()
        token, self._ahead = self._ahead or next(self._tokens, None), None
        self.end = token.end if token else self.end
        return token

    def until_closed(self, unless: Container[str] = ()) -> list[CppToken]:
        """After a `(`: all that follows, with its `)`. No word of `unless` may be in it."""
        tokens: list[CppToken] = []
        opened: list[int] = []
        while (token := self.take()) and token.text not in unless:
            tokens.append(token)
            if token.text == "(":
                opened.append(len(tokens) - 1)
            elif token.text == ")":
                if not opened:
                    return tokens
                opened.pop()
        raise NotClosed(tokens[at - 1].start for at in opened if at and not token)


class Expander:
    """Expands the macros that are in force at one offset of the file."""

    def __init__(
        self, code: Traced, macros: Macros, offset: int, configuration: Configuration
    ) -> None:
        self.used: list[Macro] = []
        self.doubt: str | None = None
        self._code = code
        self._macros = macros
        self._offset = offset
        self._configuration = configuration
        self._budget = MOST_EXPANDED_TOKENS

    def next_of(self, stream: Stream) -> CppToken | None:
        """The next token that is no macro."""
        while (token := stream.take()) and self.replace(token, stream):
            pass
        return token

    def expand(self, tokens: list[CppToken]) -> list[CppToken]:
        if self._macros.keys().isdisjoint([each.text for each in tokens]):
            return tokens
        stream = Stream(tokens)
        return list(iter(lambda: self.next_of(stream), None))

    def replace(self, name: CppToken, stream: Stream) -> bool:
        """If a token calls a macro, takes its arguments and puts the result in the stream."""
        if name.text not in self._macros or name.text in name.hidden:
            return False
        macro = self._macros.in_force(name.text, self._offset, self._configuration)
        if macro is None or macro.body is None:
            return False
        arguments, hidden = {}, name.hidden
        if macro.parameters is not None:
            if not ((following := stream.peek()) and following.text == "("):
                return False
            stream.take()
            *inside, close = stream.until_closed()
            self._spend(len(inside))
            arguments, hidden = _arguments(macro, inside), hidden & close.hidden
        self.used.append(macro)
        hidden |= {name.text}
        if len(hidden) > MAX_DEPTH:
            raise PastLimit(f"its macros nest more than {MAX_DEPTH} deep")
        result = self.substituted(macro, arguments)
        self._spend(len(result) + 1)
        result[:1] = [each._replace(is_spaced=name.is_spaced) for each in result[:1]]
        stream.pending += (each._replace(hidden=each.hidden | hidden) for each in reversed(result))
        return True

    def _spend(self, tokens: int) -> None:
        self._budget -= tokens
        if self._budget < 0:
            raise PastLimit(f"its macros expand to more than {MOST_EXPANDED_TOKENS:,} tokens")

    def substituted(self, macro: Macro, arguments: dict[str, list[CppToken]]) -> list[CppToken]:
        """A macro's body, with its parameters filled in and `#` and `##` applied."""
        result: list[CppToken] = []
        body = Stream(_with_options(macro, arguments))
        is_glued = False
        while token := body.take():
            following = body.peek() or _NOTHING
            if token.text == "##" and result:
                is_glued = True
                continue
            if token.text == "#" and following.text in arguments:
                body.take()
                pieces = [self._stringified(arguments[following.text], token, following)]
            elif token.text not in arguments:
                pieces = [token]
            elif is_glued or following.text == "##":
                pieces = arguments[token.text] or [_NOTHING]
            else:
                pieces = list(map(_exposed, self.expand(arguments[token.text])))
                pieces[:1] = [each._replace(is_spaced=token.is_spaced) for each in pieces[:1]]
            if is_glued and pieces:
                pieces = [*self._pasted(result.pop(), pieces[0]), *pieces[1:]]
            result += pieces
            is_glued = False
        return [each for each in result if each.text]

    def _stringified(self, tokens: list[CppToken], sign: CppToken, parameter: CppToken) -> CppToken:
        code = self._code
        parts = [code.replaced(sign.start, parameter.end, "")]
        for at, token in enumerate(tokens):
            self._note_doubt(token)
            if at and token.is_spaced:
                parts.append(code.replaced(token.start, token.start, " "))
            written = code.cut(token.start, token.end)
            text = "1" if token.text in _COUNTERS and token.may_be_macro else token.text
            is_same = written.text == text
            parts.append(written if is_same else code.replaced(token.start, token.end, text))
        value = Traced.join(parts)
        return CppToken(STRING, f'"{value.text}"', sign.start, parameter.end, value=value)

    def _pasted(self, left: CppToken, right: CppToken) -> list[CppToken]:
        if left.text == ",":  # GNU's `, ## __VA_ARGS__`
            return [left, right] if right.text else []
        if not (left.text and right.text):
            return [left if left.text else right]
        self._note_doubt(left)
        self._note_doubt(right)
        text = left.text + right.text
        kinds = [each.kind for each in tokens_in(text, 0, len(text))]
        if kinds not in ([NAME], [NUMBER], [OTHER]):
            return [left, right._replace(is_spaced=False)]
        return [CppToken(kinds[0], text, left.start, left.end, left.is_spaced)]

    def _note_doubt(self, token: CppToken) -> None:
        if token.may_be_macro:
            self.doubt = f"{quoted(token.text)} may be a macro from another file"


def unknown_arguments(macro: Macro) -> dict[str, list[CppToken]]:
    """For reading a macro that its own file does not use."""
    hole = macro.name._replace(text=HOLE)
    return {name: [hole] for name in macro.parameters or ()}


def _exposed(token: CppToken) -> CppToken:
    """By custom, the name of a macro has no small letters, or starts with `_`."""
    is_likely = token.kind == NAME and (token.text.isupper() or token.text[0] == "_")
    return token._replace(may_be_macro=True) if is_likely else token


def _arguments(macro: Macro, tokens: list[CppToken]) -> dict[str, list[CppToken]]:
    names = macro.parameters or ()
    values: list[list[CppToken]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if (
            token.text == ","
            and not depth
            and not (macro.is_variadic and len(values) == len(names))
        ):
            values.append([])
        else:
            values[-1].append(token)
    if macro.is_variadic and len(values) == len(names) - 1:
        values.append([])
    if len(values) != len(names) and (names or tokens):
        raise CannotKnow(f"the arguments do not fit the macro {quoted(macro.name.text)}")
    return dict(zip(names, values, strict=False))


def _with_options(macro: Macro, arguments: dict[str, list[CppToken]]) -> Iterator[CppToken]:
    """The body, with each `__VA_OPT__(...)` kept or dropped."""
    body = Stream(macro.body or ())
    while token := body.take():
        if token.text == "__VA_OPT__" and body.take():
            optional = body.until_closed()[:-1]
            yield from optional if arguments.get("__VA_ARGS__") else ()
        else:
            yield token
