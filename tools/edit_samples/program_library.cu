#include "program.cuh"

static __device__ float twice(float x) { return x + x; }
static __device__ float squared(float x) { return x * x; }

__device__ int launches = 3;
__device__ float (*steps[2])(float) = {twice, squared};
__constant__ float weights[4] = {0.5f, 0.25f, 0.125f, 0.125f};

struct Square : Shape {
  float side;
  __device__ float area() const override { return side * side; }
};
struct Circle : Shape {
  float radius;
  __device__ float area() const override { return 3.14159f * radius * radius; }
};

__device__ float area_of(int kind, float size) {
  Square square;
  Circle circle;
  square.side = circle.radius = size;
  return (kind & 1 ? (Shape *)&square : &circle)->area();
}

__device__ Body drift(Body body, float time) {
  count();
  assert(time >= 0);
  if (!atomicAdd(counter, 1)) report(threadIdx.x), printf("first\n");
  body.place.x += exchange(time) + scratch[1];
  return body;
}

__global__ void reset() { launches = calls = 0; }
