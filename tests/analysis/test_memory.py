import pytest

import ptxkit
from ptxkit.analysis import CallGraph, StaticMemory, SymbolTable, static_memory
from tools import cuda


def memory_of(text):
    module = ptxkit.parse(text)
    return static_memory(CallGraph(SymbolTable(module)))[module.kernels[0]]


def test_memory_follows_calls():
    assert memory_of("""
        .shared .u32 both, unused;
        .const .u64 weights[3], spare;
        .func leaf() { .local .b8 l[16]; .reg .b64 x; mov.u64 x, both; mov.u64 x, weights; }
        .func deep() { .local .b8 l[32]; .shared .u32 own[2]; call leaf; call deep; }
        .func wide() { .local .b8 l[40]; call leaf; }
        .func apart() { .local .b8 l[999]; .shared .b8 s[999]; }
        .entry k() { .local .b8 l[8]; .reg .b64 x; mov.u64 x, both; call deep; call wide; }
    """) == StaticMemory(shared=12, local=64, constant=24, has_dynamic_shared=False)


@pytest.mark.parametrize(
    ("outside", "linkage", "size"),
    [
        (".shared .b8 a[1]", ".visible", 9),
        (".shared .b8 a[1]", "", 24),
        (".visible .shared .b8 a[1]", ".visible", 24),
        (".extern .shared .u64 a[]", ".visible", 16),
        (".extern .shared .align 64 .b8 a[]", ".visible", 64),
    ],
)
def test_shared_memory_is_padded_as_ptxas_pads_it(outside, linkage, size):
    uses = "".join(f"st.volatile.shared.u8 [{name}], 1;" for name in "abc")
    text = f""".version 9.0\n.target sm_80\n.address_size 64\n{outside};
        {linkage} .entry k() {{ .shared .align 16 .b8 b[3]; .shared .u32 c; {uses} }}"""
    assert memory_of(text) == StaticMemory(size, 0, 0, ".extern" in outside)
    if cuda.program("ptxas"):
        assert f" {size} bytes smem" in cuda.ptxas(text, "-v", "-arch=sm_80")[1]


def test_a_long_chain_of_calls():
    body = ".shared .u8 small; .shared .u32 large; .local .u32 l;"
    chain = "".join(f".func f{n + 1}() {{ {body} call f{n}; }}\n" for n in range(2000))
    memory = memory_of(f".func f0() {{}} {chain} .entry k() {{ call f2000; }}")
    assert memory == StaticMemory(2000 * 8, 2000 * 4, 0, False)
