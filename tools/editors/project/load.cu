// Loads through the read-only cache.
__device__ float load(const float *from) {
  float value;
  /* 😀 */ asm("ld.globl.nc.f32 %0, [%1];" : "=f"(value) : "l"(from));
  return value;
}
