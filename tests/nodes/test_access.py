"""Only nodes/ and the parser know how a node is stored."""

import ast

from ptxkit import nodes
from tests.samples import ROOT

PACKAGE = ROOT / "src" / "ptxkit"
INSIDE = ("nodes", "syntax", "source.py")  # a Span has a `_source`, `_start` and `_end` too
OF_NAMED_TUPLES = {"_fields"}


def private_members():
    exported = (getattr(nodes, name) for name in nodes.__all__)
    classes = [each for each in exported if isinstance(each, type) and issubclass(each, nodes.Node)]
    names = {name for cls in classes for name in dir(cls)}
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


def uses_of(names, code):
    """As an attribute of anything but `self`, or as a string for `getattr` and `attrgetter`."""
    for each in ast.walk(ast.parse(code)):
        match each:
            case ast.Attribute(value=ast.Name(id="self")):
                pass
            case ast.Attribute(attr=name) | ast.Constant(value=str(name)):
                if name.partition(".")[0] in names:
                    yield each.lineno, name


def test_the_search_finds_each_way_to_look_inside():
    code = "inst._values[3]\nattrgetter('_match.fields')\nself._text\nself.node._leading"
    found = sorted(uses_of(private_members(), code))
    assert found == [(1, "_values"), (2, "_match.fields"), (4, "_leading")]


def test_the_rest_of_the_package_goes_through_the_accessors():
    names = private_members() - OF_NAMED_TUPLES
    found = [
        f"{path.relative_to(PACKAGE)}:{line}: {name}"
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in INSIDE
        for line, name in uses_of(names, path.read_text(encoding="utf-8"))
    ]
    assert found == [], "use nodes/access.py or nodes/trivia.py"
