// What the kernels of index_expressions.py mean on the device, and on the host.

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;

#if defined(__CUDA__) && !defined(__NVCC__)  // clang, without CUDA's headers
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __popc(a) __builtin_popcount(a)
#define __brev(a) __builtin_bitreverse32(a)
#define __byte_perm(a, b, selector) (u32) __nvvm_prmt(a, b, selector)
#define __umulhi(a, b) __nvvm_mulhi_ui(a, b)
#define SHUFFLE(number, mode, value, lane, width) \
  __nvvm_shfl_sync_##mode##_i32(~0u, value, lane, (32 - width) << 8 | (mode == up ? 0 : 31))
#elif defined(__NVCC__)
#define SHUFFLE(number, mode, value, lane, width) SHUFFLE_##mode(~0u, value, lane, width)
#define SHUFFLE_idx __shfl_sync
#define SHUFFLE_up __shfl_up_sync
#define SHUFFLE_down __shfl_down_sync
#define SHUFFLE_bfly __shfl_xor_sync
#endif

enum Mode { idx, up, down, bfly };

#if defined(__CUDA__) || defined(__NVCC__)

#define KERNEL extern "C" __global__ void
#define FUNCTION __device__ __attribute__((noinline))
#define INLINE __device__ inline
#define ROLLED _Pragma("unroll 1")
#define CAST(T, a) ((T)(a))
#define OP(T, a, op, b) ((T)(a) op (T)(b))
#define PROBE(number, round, index)                                                            \
  asm volatile("{\n.reg .b64 probed;\nmov.b64 probed, %0;\nst.u8 [probed], " #number ";\n}" :: \
               "l"(out + (i64)(index)))

#else

#include <stdio.h>

#define KERNEL void
#define FUNCTION
#define INLINE
#define ROLLED
#define CAST(T, a) cast<T>(a)
#define OP(T, a, op, b) result<T>((__int128)cast<T>(a) op cast<T>(b))
#define PROBE probe
#define SHUFFLE shuffle

struct { u32 x, y, z; } threadIdx, blockIdx, blockDim;
int thread, offered[8][1024];
bool is_printing, is_undefined, has_overflowed, is_late[1024];

// An overflow is any number that does not fit a wide type, or reads differently as a signed one.
template <class T> T cast(__int128 number) {
  __int128 half = (__int128)1 << (8 * sizeof(T) - 1);
  if (sizeof(T) >= 4 && (number != (T)number || number >= half))
    has_overflowed = is_late[thread] = true;
  return (T)number;
}

template <class T> T result(__int128 number) {
  is_undefined |= (T)-1 < 0 && number != (T)number;
  return cast<T>(number);
}

int __popc(u32 a) { return __builtin_popcount(a); }
u32 __umulhi(u32 a, u32 b) { return (u64)a * b >> 32; }

u32 __brev(u32 a) {
  u32 reversed = 0;
  for (int at = 0; at < 32; at++) reversed = reversed << 1 | (a >> at & 1);
  return reversed;
}

u32 __byte_perm(u32 a, u32 b, u32 selector) {
  u32 picked = 0;
  for (int at = 0; at < 4; at++)
    picked |= (u32)(u8)(((u64)b << 32 | a) >> 8 * (selector >> 4 * at & 7)) << 8 * at;
  return picked;
}

// Gives what the other lane offered when it last ran. Each pass over the block mends one shuffle.
int shuffle(int number, Mode mode, int value, int lane, int width) {
  offered[number][thread] = value;
  int first = thread - thread % width, other = thread ^ lane;
  if (mode != bfly) other = mode == idx ? first + lane % width : thread + (mode == up ? -lane : lane);
  if (other >= first + width || (mode == up && other < first)) return value;
  is_late[thread] |= is_late[other];
  return offered[number][other];
}

void probe(int number, int round, i64 index) {
  if (is_printing) printf(" %d %d %d %lld %d", number, round, thread, index, is_late[thread]);
}

void pass(void kernel(char *, int), int n) {
  thread = is_undefined = has_overflowed = 0;
  for (threadIdx.z = 0; threadIdx.z < blockDim.z; threadIdx.z++)
    for (threadIdx.y = 0; threadIdx.y < blockDim.y; threadIdx.y++)
      for (threadIdx.x = 0; threadIdx.x < blockDim.x; threadIdx.x++, thread++) {
        is_late[thread] = false;
        kernel(nullptr, n);
      }
}

void launch(const char *name, void kernel(char *, int), decltype(blockDim) block, int n, int at) {
  blockDim = block, blockIdx.x = at, is_printing = false;
  for (int passes = 0; passes < 5; passes++) pass(kernel, n);  // there are at most four shuffles
  if (is_undefined) return;
  printf("%s %d %d %d", name, n, at, has_overflowed);
  is_printing = true;
  pass(kernel, n);
  printf("\n");
}

#endif

template <class T> INLINE T min_of(T a, T b) { return a < b ? a : b; }
template <class T> INLINE T max_of(T a, T b) { return a < b ? b : a; }
