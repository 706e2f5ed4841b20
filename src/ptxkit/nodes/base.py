"""What every node of the tree can do.

A node keeps its fields in one tuple, `_values`, and its place as a source, a start and a length.
Only this package and the parser touch those: other code goes through access.py and trivia.py.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from itertools import repeat
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform, get_type_hints

from ptxkit.source import Source, Span

_REPR_WIDTH = 60


class Node:
    """An immutable piece of PTX. `str(node)` is its text."""

    __slots__ = ("_length", "_source", "_start", "_values")

    _values: tuple[Any, ...]
    _source: Source | str | None  # None if built; its own text if shared (see operands.py)
    _start: int
    _length: int  # mostly so small that Python shares the number, as it would not an end

    _fields: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[Mapping[str, object]] = {}
    # Fields that only record how others were spelled. They are no part of a node's value, and
    # go back to their defaults when one of those others changes.
    _spellings: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    _shared_fields: ClassVar[tuple[str, ...]] = ()  # those that users get from `_placed_values`

    def __init__(self, *arguments: object, **keywords: object) -> None:
        given = dict(zip(self._fields, arguments, strict=False))
        if len(given) < len(arguments) or not given.keys().isdisjoint(keywords):
            raise TypeError(f"{type(self).__name__} has the fields {', '.join(self._fields)}")
        self._source, self._start, self._length = None, 0, 0
        self._set_fields({**self._defaults, **self._conformed(given | keywords)})
        _sense().refuse_nonsense(self)

    @classmethod
    def _parsed(
        cls, values: tuple[Any, ...], source: Source | str | None, start: int, end: int
    ) -> Self:
        """The parser's constructor, which checks nothing."""
        node = object.__new__(cls)
        node._values = values
        node._source = source
        node._start = start
        node._length = end - start
        return node

    @property
    def _end(self) -> int:
        return self._start + self._length

    @_end.setter
    def _end(self, end: int) -> None:
        self._length = end - self._start

    @property
    def span(self) -> Span | None:
        """Where the node stood in the text as parsed; None if it was built."""
        source, start = self._source, self._start
        return Span(source, start, start + self._length) if isinstance(source, Source) else None

    def children(self) -> Iterator[Node]:
        """The nodes directly under this one."""
        for value in self._placed_values():
            if isinstance(value, Node):
                yield value
            elif type(value) is tuple:
                yield from (each for each in value if isinstance(each, Node))

    def replace(self, *_: Any, **changes: Any) -> Self:
        """A copy with some fields changed. It keeps this node's span."""
        if _:
            raise TypeError("replace() takes fields by name")
        changes = self._conformed(changes)
        fields = dict(zip(self._fields, self._placed_values(), strict=True))
        for spelling, spelled in self._spellings.items():
            if any(name in changes and _differ(changes[name], fields[name]) for name in spelled):
                fields[spelling] = self._defaults[spelling]
        copy = self._copy()
        copy._set_fields(fields | changes)
        if changes:
            _sense().refuse_nonsense(copy, self, changes)
        return copy

    def same_as(self, other: Node) -> bool:
        """Whether two trees have one structure, whatever their places, spacing and comments."""
        pairs: list[tuple[Any, Any]] = [(self, other)]
        while pairs:
            left, right = pairs.pop()
            if isinstance(left, Node):
                if type(left) is not type(right):
                    return False
                pairs.append((left._key(), right._key()))
            elif type(left) is tuple and type(right) is tuple and len(left) == len(right):
                pairs += zip(left, right, strict=True)
            elif left != right:
                return False
        return True

    def __repr__(self) -> str:
        text = " ".join(self._summary()[: 4 * _REPR_WIDTH].split())
        short = text if len(text) <= _REPR_WIDTH else text[:_REPR_WIDTH] + "..."
        return f"<{type(self).__name__} {short!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, so that a tree at the depth limit stays within Python's recursion limit.
        return _unpickle, (type(self), self._state(), *self._values)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        # The default takes six frames of the stack for each level of blocks, and this takes two.
        from copy import deepcopy

        copy, values = self._copy(), []
        for value in self._values:
            is_tuple = type(value) is tuple
            values.append(
                tuple(map(deepcopy, value, repeat(memo))) if is_tuple else deepcopy(value, memo)
            )
        copy._values = tuple(values)
        return copy

    def _summary(self) -> str:
        return str(self)

    def _placed_values(self) -> tuple[Any, ...]:
        """The fields as users see them: shared operands are copied, and given their spans."""
        return self._values

    def _key(self) -> tuple[Any, ...]:
        """What the node's structure is compared by."""
        if not self._spellings:
            return self._values
        named = zip(self._fields, self._values, strict=True)
        return tuple(value for name, value in named if name not in self._spellings)

    def _state(self) -> tuple[Any, ...]:
        """All that a copy or a pickle must carry beside the fields."""
        return self._source, self._start, self._end

    def _restore(self, state: tuple[Any, ...]) -> None:
        self._source, self._start, self._end = state

    def _copy(self) -> Self:
        copy = object.__new__(type(self))
        copy._values = self._values
        copy._restore(self._state())
        return copy

    @classmethod
    def _field_types(cls) -> Mapping[str, Any]:
        return _annotations(cls)  # type: ignore[arg-type]  # mypy doubts that a class hashes

    def _conformed(self, given: dict[str, Any]) -> dict[str, Any]:
        from ptxkit.nodes.field_types import conformed  # parsing does without it

        types, owner = self._field_types(), type(self).__name__
        for name in given.keys() - types.keys():
            raise TypeError(f"{owner} has no field {name!r}")
        return {name: conformed(value, types[name], owner, name) for name, value in given.items()}

    def _set_fields(self, fields: dict[str, Any]) -> None:
        for name in self._fields - fields.keys():
            raise TypeError(f"{type(self).__name__} needs the field {name!r}")
        self._normalize(fields)
        self._values = tuple(fields[name] for name in self._fields)

    def _normalize(self, fields: dict[str, Any]) -> None:
        """Checks and completes, in place, the fields that a user gave. Their types are right."""


@cache
def _sense() -> Any:
    """It knows every class of node, and parsing does without it."""
    return import_module("ptxkit.nodes.sense")


@cache
def _annotations(cls: type[Node]) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {name: hints[name] for name in cls._fields}


def _differ(new: object, old: object) -> bool:
    return new != old or repr(new) != repr(old)  # 1 equals 1.0, and 0.0 equals -0.0


N = TypeVar("N", bound=Node)


@dataclass_transform(eq_default=False, frozen_default=True)
def node(cls: type[N]) -> type[N]:
    """Makes a class's annotations its fields: a frozen dataclass, but quick to import and make.

    A constructor and `replace` take more than a field holds: any iterable for a tuple, and a string
    for an enum. Each class tells type checkers so, with stubs that a test holds to its fields.
    """
    own = tuple(name for name in cls.__annotations__ if not name.startswith("_"))
    cls._defaults = {
        **cls._defaults,
        **{name: vars(cls)[name] for name in own if name in vars(cls)},
    }
    cls._fields += own
    setattr(cls, "__match_args__", cls._fields)  # noqa: B010 (mypy forbids the assignment)
    for name in own:
        setattr(cls, name, _getter(cls._fields.index(name), name in cls._shared_fields))
    return cls


def _getter(index: int, may_be_shared: bool) -> property:
    if may_be_shared:
        return property(lambda node: node._placed_values()[index])
    return property(lambda node: node._values[index])


def _unpickle(cls: type[Node], state: tuple[Any, ...], *values: object) -> Node:
    restored = object.__new__(cls)
    restored._values = values
    restored._restore(state)
    return restored


def walk(root: Node) -> Iterator[Node]:
    """A node and everything under it, parents first."""
    pending = [root]
    while pending:
        current = pending.pop()
        yield current
        pending += reversed([*current.children()])
