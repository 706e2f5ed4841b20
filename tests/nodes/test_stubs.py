"""The signatures that type checkers see must list the fields that the nodes have."""

import ast
import inspect

import pytest

from ptxkit import Instruction
from ptxkit.nodes.access import field_defaults, field_types
from ptxkit.serialization.decoding import KINDS

WITH_FIELDS = [c for c in KINDS.values() if field_types(c) and not issubclass(c, Instruction)]


@pytest.mark.parametrize("cls", WITH_FIELDS)
def test_the_stubs_have_each_field_in_order(cls):
    functions = ast.walk(ast.parse(inspect.getsource(cls)))
    stubs = {each.name: each.args for each in functions if isinstance(each, ast.FunctionDef)}
    fields = list(field_types(cls))
    assert [each.arg for each in stubs["replace"].kwonlyargs] == fields
    if "__init__" in stubs:
        assert [each.arg for each in stubs["__init__"].args[1:]] == fields
        assert len(stubs["__init__"].defaults) == len(field_defaults(cls))
    else:
        assert not any("tuple" in str(e) or "enum" in str(e) for e in field_types(cls).values())
