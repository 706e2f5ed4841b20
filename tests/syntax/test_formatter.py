import pytest

import ptxkit
from tests.samples import each_sample
from tools import cuda

MESSY = """\
// head
.version 8.0 .target   sm_80,debug
.global .u32 a[2]={1,2},b ; // both


.visible .entry k(.param .u64 p, // first
  .param .u32 n) .maxntid 1,2
{ // body
.reg .b32 %r<4>; top : @ ! %p  ld .global.u32 %r1,[ p + -4 ] ;
{mov.b32 {a,b},/* mid */%r1;
/* last */ }}"""

TIDY = """\
// head
.version 8.0
.target sm_80, debug

.global .u32 a[2] = {1, 2}, b; // both

.visible .entry k(
    .param .u64 p, // first
    .param .u32 n
)
.maxntid 1, 2
{ // body
    .reg .b32 %r<4>;

top:
    @!%p ld.global.u32 %r1, [p+-4];
    {
        mov.b32 {a, b}, /* mid */ %r1;
        /* last */
    }
}
"""


def test_the_house_layout():
    assert ptxkit.format(ptxkit.parse(MESSY)) == TIDY
    assert ptxkit.format(ptxkit.parse(MESSY.replace("\n", "\r\n"))) == TIDY


@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel")
@each_sample
def test_ptxas_makes_the_same_cubin(text):
    stripped = str(ptxkit.edit.strip_debug(ptxkit.parse(text)))
    flags = [f"-arch=sm_{cuda.arch_of(text)}", *["-c"] * (".extern" in text)]
    before, messages = cuda.ptxas(stripped, *flags)
    assert before, messages
    assert cuda.ptxas(ptxkit.format(ptxkit.parse(stripped)), *flags)[0] == before
