import pytest

import ptxkit
from ptxkit.analysis import CallGraph, SymbolTable

MODULE = """
.extern .func outside();
.func odd();
.func even() { call odd; call outside; }
.func odd() { call even; }
.func in_table() { }
.func in_byte(.param .b64 a) { }
.func in_code() { }
.func listed() { }
.func nickname();
.alias nickname, listed;
.global .u64 table[] = {in_table};
.global .u8 bytes[] = {0xFF(in_byte)};
.entry direct() { call nickname; call even; call nickname; call undeclared; }
.entry by_table() { .reg .b64 x; call x, table; }
.entry by_list() { .reg .b64 x; t: .calltargets listed, odd; call x, t; }
.entry by_prototype() { .reg .b64 x; mov.u64 x, in_code; t: .callprototype _ (); call x, t; }
.entry shadowing() { .reg .b64 x, even; mov.u64 x, even; }
"""


@pytest.fixture
def calls():
    return CallGraph(SymbolTable(ptxkit.parse(MODULE)))


def named(calls, name):
    (function,) = (each for each in calls.functions if each.name == name)
    return function


def names(functions):
    return " ".join(each.name for each in functions)


@pytest.mark.parametrize(
    ("caller", "callees", "indirect"),
    [
        ("direct", "listed even", [False] * 4),
        ("by_table", "in_table", [True]),
        ("by_list", "listed odd", [True]),
        ("by_prototype", "in_table in_code", [True]),
        ("outside", "", []),
    ],
)
def test_callees(calls, caller, callees, indirect):
    function = named(calls, caller)
    assert names(calls.callees(function)) == callees
    assert [call.is_indirect for call in calls.calls(function)] == indirect
    targets = {each for call in calls.calls(function) for each in call.targets}
    assert targets == set(calls.callees(function))
    assert all(function in calls.callers(each) for each in targets)


def test_addresses_are_taken_in_code_and_in_initialisers(calls):
    assert names(calls.address_taken) == "in_table in_byte in_code"


def test_recursion_and_reach(calls):
    assert names(filter(calls.is_recursive, calls.functions)) == "even odd"
    assert names(calls.reachable(named(calls, "by_list"))) == "by_list listed odd even outside"


def test_a_prototype_stands_for_its_definition(calls):
    prototype = calls._symbols.module.functions[1]
    assert not prototype.body
    assert names(calls.callees(prototype)) == "even"


def test_the_sample():
    calls = CallGraph(SymbolTable(ptxkit.parse_file("samples/calls.ptx")))
    assert names(filter(calls.is_recursive, calls.functions)) == "_Z9fibonaccii"
    callees = calls.callees(named(calls, "_Z8simulatec8ParticlePS_f"))
    assert names(callees) == "_Z5twicef _Z6squaref _Z5drift8Particlef vprintf"
