"""A module for the tests of editing."""

MODULE = """\
// A module with something of everything that spans functions.
.version 8.3
.target sm_90a
.address_size 64

.file 1 "a.cu"
.extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);
.func (.param .b32 r) twice(.param .b32 x);
.global .align 4 .u32 table[4] = {1, 2, 3, 4};
.shared .align 4 .b8 tile[200000]; // most of a block's
.const .f32 scale = 0f3F800000;

.func fill()
{
    .reg .b32 %r<4>;
    .shared .align 4 .b8 own[10000];
    .loc 1 3 1
    mov.u32 %r1, own;
    st.shared.u32 [tile+4], %r1;
    ret;
}

.visible .entry first(.param .u64 out)
.maxntid 128
{
    .reg .pred %p<2>;
    .reg .b32 %r<6>;
    .reg .b64 %rd<4>;
    .loc 1 10 1
    ld.param.u64 %rd1, [out];
    ld.global.u32 %r1, [table+4];
    {
        .param .b32 x;
        .param .b32 r;
        st.param.b32 [x], %r1;
        call.uni (r), twice, (x);
        ld.param.b32 %r2, [r];
    }
    .loc 1 3 1, function_name $L__name, inlined_at 1 10 1
    call fill;
again:
    setp.lt.u32 %p1, %r2, 9; /* one
    more */
    @%p1 bra again;
    st.global.v2.u32 [%rd1], {%r1, %r2};
    ret;
}  // first

.func (.param .b32 r) twice(.param .b32 x)
{
    .reg .b32 %r<3>;
    .pragma "nounroll";
    ld.param.b32 %r1, [x];
    add.s32 %r2, %r1, %r1;
    st.param.b32 [r], %r2;
    ret;
}

.entry second() { .reg .f32 %f<2>; ld.const.f32 %f1, [scale]; cvt.rz.f32.s32 %f0, 1; }
.entry third()
{
    .reg .b32 %r<3>;
    .loc 1 20 1, function_name $L__name, inlined_at 1 10 1
    mov.u32 %r1, %tid.x;
    st.shared.u32 [tile], %r1;
    wgmma.fence.sync.aligned;
}

.section .debug_str
{
$L__name:
.b8 102, 0
}
"""
