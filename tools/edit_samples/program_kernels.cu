#include "program.cuh"

__device__ int *counter = &launches;

__device__ __noinline__ void report(int thread) { printf("thread %d\n", thread); }

__global__ void simulate(Body *bodies, float *areas) {
  count();
  assert(bodies);
  scratch[threadIdx.x] = exchange(weights[threadIdx.x & 3]);
  bodies[threadIdx.x] = drift(bodies[threadIdx.x], steps[launches & 1](scratch[0]));
  areas[threadIdx.x] = area_of(threadIdx.x, 2.0f);
}
