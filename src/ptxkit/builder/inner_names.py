"""The registers, variables and labels of a function that is being built."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import count, filterfalse

from ptxkit.analysis.scopes import Declaring
from ptxkit.builder.outer_names import OuterNames
from ptxkit.builder.shapes import OperandShapes, variable_shape
from ptxkit.core_enums import Space, Type
from ptxkit.edit.declared import DIGITS, NameSet
from ptxkit.nodes import Declaration, Function, Label, Name, Parameter, Statement, Variable
from ptxkit.syntax.written import plain_name, with_name

_without_odd_characters = re.compile(r"[^\w$]", re.ASCII).sub


class RegisterRange:
    """The nameless registers of one type: `%f32_0`, `%f32_1`; in a second function, `%f32_2_0`."""

    def __init__(self, model: Variable, shapes: OperandShapes) -> None:
        self.model = model
        self.count = 0
        self._shapes, self._stem, self._shape = shapes, model.name, variable_shape(model, "own")

    def take(self) -> Name:
        text = f"{self._stem}{self.count}"
        self.count += 1
        self._shapes[text] = self._shape
        return plain_name(text)

    def variable(self) -> Variable:
        return self.model.replace(count=self.count)


class InnerNames:
    """No two functions get a value of one name, so that its use in the wrong one is refused."""

    def __init__(self, heading: Function, outer: OuterNames, order: int) -> None:
        self.shapes = OperandShapes(self._shape_of)
        self.ranges: dict[str, RegisterRange] = {}  # by stem
        self.at_entry: list[Variable] = []  # the other variables that the builder must declare
        self.labels: dict[str, bool] = {}  # whether each has been placed
        self.bytes: dict[str, Type] = {}  # of the 8-bit values that were given a wider register
        self._outer, self._order = outer, order
        self._declared: dict[str, Declaring] = {}
        self._taken = NameSet(heading.returns)
        self._slots: dict[tuple[object, ...], Variable] = {}
        self.shapes |= {each.name: variable_shape(each, "result") for each in heading.returns}

    def fresh(self, sigil: str, hint: str, *, is_value: bool = True) -> str:
        """A name like the hint, which may be any text, with a number after it if that is taken."""
        name = sigil + _without_odd_characters("_", hint or "_")
        is_taken = self._is_given if is_value else self._is_taken
        return self._numbered(f"{name}_") if is_taken(name) else name

    def new_range(self, model: Variable) -> RegisterRange:
        stem = f"%{model.type}_{self._order + 1}_" if self._order else f"%{model.type}_"
        while stem in self._taken.ranges or any(n.startswith(stem) for n in self._taken.single):
            stem += "_"
        return self.ranges.setdefault(stem, RegisterRange(with_name(model, stem), self.shapes))

    def new_label(self, name: str | None) -> Name:
        text = self._numbered("$L") if name is None else self.fresh("$", name)
        self.labels[text] = False
        self._outer.inner.add(text)
        return plain_name(text)

    def is_used(self, label: str) -> bool:
        return label in self.shapes

    def call_slot(self, formal: Parameter, position: int) -> Variable:
        """A `.param` variable for a call's block to declare. Like calls get the same name."""
        key = position, formal.type, formal.vec, formal.align, formal.dims
        if key not in self._slots:
            name = self.fresh("$", f"passed{position}", is_value=False)
            self._slots[key] = Variable(name, Space.PARAM, *key[1:])
            self.declare(self._slots[key])
        return self._slots[key]

    def declare(self, declaration: Declaring) -> None:
        self._declared[declaration.name] = declaration
        self._taken.add([declaration])
        self._outer.inner.add(declaration.name)

    def refuse_taken(self, declaration: Declaring) -> None:
        """For a name that the user's own text declares."""
        name = declaration.name
        if self._is_taken(name) or self._taken.collides(declaration):
            raise ValueError(f"`{name}` is already declared, or is one of the builder's own names")

    def declaration(self, name: str) -> Declaring | None:
        stem = name.rstrip(DIGITS)
        if stem in self.ranges:
            return self.ranges[stem].model if name in self.shapes else None
        own = self._declared.get(name) or self._declared.get(stem)
        return own if name in self._taken else None

    def context_for(self, words: Iterable[str]) -> tuple[list[Parameter], str]:
        """The parameters among some names, and the statements that declare the others."""
        parameters, lines = [], []
        for name in dict.fromkeys(each for word in words for each in (word, word.rstrip(DIGITS))):
            own = self.ranges[name].variable() if name in self.ranges else self._declared.get(name)
            if name in self.labels:
                lines.append(f"{name}:")
            elif isinstance(own, Parameter):
                parameters.append(own)
            elif own:
                lines.append(f"{own};" if isinstance(own, Variable) else str(own))
        return parameters, "\n".join([*lines, ""])

    def declarations(self) -> list[Statement]:
        ranges = [each.variable() for each in self.ranges.values()]
        variables = sorted([*ranges, *self.at_entry], key=lambda each: each.space is not Space.REG)
        return [Declaration((each,)) for each in variables]

    def _numbered(self, stem: str) -> str:
        while stem in self.ranges or stem in self._taken.ranges:
            stem += "_"
        names = (f"{stem}{number}" for number in self._outer.numbers.setdefault(stem, count()))
        return next(filterfalse(self._is_given, names))

    def _is_given(self, name: str) -> bool:
        return name in self._outer.inner or self._is_taken(name)

    def _is_taken(self, name: str) -> bool:
        is_own = name in self.labels or name in self._taken or name.rstrip(DIGITS) in self.ranges
        return is_own or name in self._outer

    def _shape_of(self, name: str) -> str | None:
        own = None if name in self.labels else self.declaration(name)
        if name in self.labels or isinstance(own, Label):
            return "<label>"
        if isinstance(own, Variable):
            is_parameter = isinstance(own, Parameter)
            return variable_shape(own, "parameter" if is_parameter else "own")
        if own:
            return f"<{own}>"
        self._outer.note_use(name, self._order)
        return self._outer.shape_of(name)
