"""Small files for the server's tests."""

from tests.samples import HEADER

URI = "untitled:Untitled-1"
SOUND = (
    HEADER
    + """\
.func (.reg .b32 sum) twice(.reg .b32 x)
{
    add.s32 sum, x, x;
    ret;
}

.visible .entry scale(.param .u64 data)
{
    .reg .b32 %r<4>;
    .reg .f32 %f<2>;
    .reg .b64 %rd<4>;
    ld.param.u64 %rd1, [data];
    mov.u32 %r1, %tid.x;
    mul.wide.u32 %rd2, %r1, 4;
    add.s64 %rd3, %rd1, %rd2;
    mov.f32 %f1, 0f3FC00000;
    st.global.f32 [%rd3], %f1;
    ret;
}
"""
)
SLOW = SOUND.replace("%r1, 4;", "%r1, 128;")  # for `uncoalesced-access`

# Right for 32 threads, and out of bounds for more.
TILE = (
    HEADER
    + """\
.entry fill()
{
    .reg .b32 %r<4>;
    .shared .align 4 .b32 tile[32];
    mov.u32 %r1, %tid.x;
    mov.u32 %r2, tile;
    mad.lo.u32 %r3, %r1, 4, %r2;
    st.shared.u32 [%r3], %r1;
}
"""
)

CUDA = """\
// \U0001d11e
__device__ int lane(int x) {
    int r;
    asm("/* é */ mov.u32 %0, %%laneid;\\n\\t"
        "add.sta.s32 %0, %0, %1;" : "=r"(r) : "r"(x));
    return r;
}
"""
PYTHON = """\
def kernel(x):
    return tl.inline_asm_elementwise("ex2.aprox.f32 $0, $1;", "=r,r", [x], tl.float32, True, 1)
"""
