// Kernels that each call small functions. INLINE is __noinline__ or __forceinline__.
#include <cuda_fp16.h>

// With a SEED the inputs are constants that nvcc cannot see and ptxas can. It folds most kernels to
// a store of the result, so that equal code means equal values.
template <class T> __device__ __forceinline__ T input(const T *in, unsigned at) {
#ifdef SEED
  unsigned words[(sizeof(T) + 3) / 4], state = SEED + at;
#pragma unroll
  for (unsigned &word : words) {
    state = state * 2654435761u + 0x9e3779b9u;
    asm("mov.b32 %0, %1;" : "=r"(word) : "r"(state));
  }
  T value;
  memcpy(&value, words, sizeof(T));
  return value;
#else
  return in[threadIdx.x + at];
#endif
}

#define KERNEL(name, T, expression)                      \
  extern "C" __global__ void name(T *out, const T *in) { \
    T a = input(in, 0), b = input(in, 32);               \
    out[threadIdx.x] = expression;                       \
  }

struct Mixed { char tag; short count; float weight; double mass; };
struct Bytes { unsigned char at[3]; };
struct Table { int at[6]; };
union Punned { long long whole; short parts[4]; };

__device__ INLINE int difference(int a, int b) { return a - 2 * b; }
__device__ INLINE float blend(float a, float b, float t) { return fmaf(t, b - a, a); }
__device__ INLINE double cube(double a) { return a * a * a; }
__device__ INLINE long long widen(signed char a, unsigned short b) { return (long long)a * b; }
__device__ INLINE short narrow(int a) { return a >> 3; }
__device__ INLINE bool is_less(int a, int b) { return a < b; }
__device__ INLINE __half2 halves(__half2 a, __half2 b) { return __hsub2(a, b); }
__device__ INLINE float4 turn(float4 a, float4 b) { return make_float4(a.y, b.z, a.w - b.x, a.x); }
__device__ INLINE double2 swap(double2 a, double2 b) { return make_double2(b.y, a.x); }
__device__ INLINE uchar4 shuffle(uchar4 a, uchar4 b) { return make_uchar4(a.w, b.x, a.y, b.z); }
__device__ INLINE Bytes rotate(Bytes a, Bytes b) { return {{a.at[2], b.at[0], a.at[1]}}; }
__device__ INLINE __int128 minus(__int128 a, __int128 b) { return a - b; }
__device__ INLINE int look_up(Table table, int at) { return table.at[at]; }
__device__ INLINE int third(Punned a) { return a.parts[2]; }
__device__ INLINE int outer(int a, int b) { return difference(b, a) ^ difference(a, 7); }

__device__ INLINE Mixed merge(Mixed a, Mixed b) {
  return {b.tag, short(a.count - b.count), a.weight * b.weight, a.mass - b.mass};
}

__device__ INLINE int sign(int a, int b) {
  if (a < b) return -1;
  if (a > b) return 1;
  return 0;
}

__device__ INLINE unsigned divisor(unsigned a, unsigned b) {
#pragma unroll 1
  while (a != b) a > b ? a -= b : b -= a;
  return a;
}

__device__ INLINE int neighbour(int a) {
  __shared__ int values[32];
  values[threadIdx.x] = a;
  __syncthreads();
  return values[threadIdx.x >> 1];
}

KERNEL(integers, int, difference(a, b))
KERNEL(floats, float, blend(a, b, 0.25f))
KERNEL(doubles, double, cube(a) - cube(b))
KERNEL(extension, long long, widen(a, b))
KERNEL(truncation, int, narrow(a) + b)
KERNEL(truth, int, is_less(a, b))
KERNEL(packed, __half2, halves(a, b))
KERNEL(vectors, float4, turn(a, b))
KERNEL(wide_vectors, double2, swap(a, b))
KERNEL(byte_vectors, uchar4, shuffle(a, b))
KERNEL(odd_size, Bytes, rotate(a, b))
KERNEL(very_wide, __int128, minus(a, b))
KERNEL(structure, Mixed, merge(a, b))
KERNEL(indexed, int, look_up(Table{{a, b, 3, a + b, 5, 6}}, b))
KERNEL(punned, long long, third(Punned{a}) + b)
KERNEL(nested, int, outer(a, b))
KERNEL(returns, int, sign(a, b))
KERNEL(loop, unsigned, divisor(a, b))
KERNEL(guarded, int, a > 0 ? difference(a, b) : b)
KERNEL(shared, int, neighbour(a) - neighbour(b))
