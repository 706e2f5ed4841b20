import pytest

import ptxkit
from ptxkit.analysis import SymbolTable
from ptxkit.nodes import Block, Data, Loc, walk

MODULE = """
.func g();
.global .u32 count;
.global .u64 pointers[2] = {generic(count), g};
.func g() { ret; }
.func other();
.alias other, g;
.entry k(.param .u32 n) {
    .reg .b32 %r<4>;
    .local .b8 depot[4];
begin:
    .loc 1 2 3, function_name text, inlined_at 1 1 1
    ld.param.u32 %r1, [n];
    { .reg .b32 %r1; add.u32 %r1, %r1, %r2; }
    list: .branchtargets L<2>, begin;
    callees: .calltargets g;
L0: brx.idx %r1, list;
L1: st.global.u32 [count], %r4;
}
.section .debug_info { .b64 begin .b64 depot .b64 count .b32 text+1 }
.section .debug_str { text: .b8 0 }
"""


@pytest.fixture
def symbols():
    return SymbolTable(ptxkit.parse(MODULE))


def users(symbols, symbol):
    return [str(each).split()[0] for each in symbols.uses(symbol)]


def test_an_inner_register_hides_an_outer_one(symbols):
    _, load, add, branch, store = symbols.module.instructions()
    outer, inner = symbols.lookup(load.d, load), symbols.lookup("%r1", add)
    assert (outer.declaration.count, inner.declaration.count) == (4, None)
    assert symbols.uses(outer) == (load, branch)
    assert symbols.uses(inner) == (add,)
    assert symbols.lookup("%r2", add).declaration is outer.declaration
    assert symbols.lookup("%r4", store) is None
    assert symbols.lookup("%r1") is None


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("count", "variable", [".global", "st.global.u32", ".b64"]),
        ("g", "function", [".global", ".alias", "callees:"]),
        ("other", "function", [".alias"]),
        ("k", "kernel", []),
        ("n", "parameter", ["ld.param.u32"]),
        ("depot", "variable", [".b64"]),
        ("begin", "label", ["list:", ".b64"]),
        ("L1", "label", ["list:"]),
        ("list", "branchtargets", ["brx.idx"]),
    ],
)
def test_uses_of_every_kind(symbols, name, kind, expected):
    symbol = symbols.lookup(name, [*symbols.module.instructions()][-1])
    assert (symbol.kind, users(symbols, symbol)) == (kind, expected)


def test_a_use_before_the_definition_leads_to_the_definition(symbols):
    assert symbols.used_by(symbols.module.variables[1])[1].declaration.body


def test_debug_data_sees_the_labels_of_sections(symbols):
    loc = next(each for each in walk(symbols.module) if isinstance(each, Loc))
    assert users(symbols, symbols.lookup("text", loc)) == [".loc", ".b32"]
    assert symbols.lookup("text") is None


def test_what_a_body_uses(symbols):
    (kernel,) = symbols.module.kernels
    block = next(each for each in kernel.body if isinstance(each, Block))
    assert [str(each) for each in symbols.used_by(block)] == ["%r1", "%r2"]
    assert {"count", "g", "text", "n"} < {str(each) for each in symbols.used_by(kernel)}


def test_a_foreign_statement_is_refused(symbols):
    with pytest.raises(ValueError, match="is not a statement"):
        symbols.lookup("count", ptxkit.parse_instruction("ret;"))


def test_an_edited_function_sees_the_module(symbols):
    load = ptxkit.parse_instruction("ld.global.u32 r, [count];")
    edited = symbols.module.kernels[0].replace(body=Block([load]))
    assert symbols.used_by(edited) == (symbols.lookup("count"),)


def test_all_that_the_samples_debug_data_names_is_declared():
    symbols = SymbolTable(ptxkit.parse_file("samples/debug.ptx"))
    data = [each for each in walk(symbols.module) if isinstance(each, Data)]
    named = [(n, each) for each in data for n in walk(each) if isinstance(n, ptxkit.nodes.Name)]
    assert named
    assert all(each in symbols.uses(symbols.lookup(name, each)) for name, each in named)


def test_a_label_hides_a_variable_only_from_where_it_stands():
    symbols = SymbolTable(ptxkit.parse(".global .u32 a; .func f() { mov.u64 x, a; a: bra a; }"))
    kinds = [symbols.lookup("a", each).kind for each in symbols.module.instructions()]
    assert kinds == ["variable", "label"]


@pytest.mark.parametrize(
    ("text", "is_known"),
    [
        (".entry k() { .func f(); } .func g() { call f; }", True),
        (".entry k() { { .func f(); } call f; }", True),
        (".entry k() { call f; .func f(); }", False),
        (".func g() { call f; } .entry k() { { .func f(); } }", False),
    ],
)
def test_a_prototype_in_a_body_serves_what_follows(text, is_known):
    module = ptxkit.parse(text + " .func f() {}")
    (call,) = module.instructions()
    symbol = SymbolTable(module).lookup("f", at=call)
    assert (symbol and symbol.declaration) is (module.functions[-1] if is_known else None)


def test_a_symbol_has_its_declarations_type():
    text = ".shared .f32 tile[4]; .entry k(.param .u64 p) { .reg .v2 .s16 %v<2>; L: ret; }"
    module = ptxkit.parse(text)
    symbols, ret = SymbolTable(module), module.kernels[0].body[-1]
    types = [symbols.lookup(name, ret).type for name in ("tile", "p", "%v1", "L", "k")]
    assert types == ["f32", "u64", "s16", None, None]
