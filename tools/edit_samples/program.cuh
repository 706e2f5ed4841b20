// What the two halves of one program share. Each half gets its own copy of what is static.
#include <cassert>
#include <cstdio>

struct Body { float3 place; double mass; char kind; };
struct Shape { __device__ virtual float area() const = 0; };

extern __device__ int launches;
extern __device__ int *counter;
extern __device__ float (*steps[2])(float);
extern __constant__ float weights[];
extern __shared__ float scratch[];

__device__ Body drift(Body body, float time);
__device__ float area_of(int kind, float size);
__device__ void report(int thread);

static __device__ int calls;
static __device__ __noinline__ void count() { atomicAdd(&calls, 1); }

template <class T> __device__ __noinline__ T exchange(T value) {
  __shared__ T slots[32];
  slots[threadIdx.x] = value;
  __syncthreads();
  return slots[threadIdx.x ^ 1];
}
