import triton
import triton.language as tl


@triton.jit
def fast_tanh(x):
    return tl.inline_asm_elementwise("tanh.aprox.f32 $0, $1;", "=f,f", [x], tl.float32, True, 1)
