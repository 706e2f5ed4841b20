// Calls of every kind, and the data that goes with them.
#include <cstdio>

struct alignas(16) Particle {
    double mass;
    float position[3];
    char tag;
};

__constant__ double weights[4] = {0.5, 0.25, 0.125, 0.125};
__device__ int launches;

__device__ __noinline__ float twice(float x) { return 2 * x; }
__device__ __noinline__ float square(float x) { return x * x; }
__device__ float (*transforms[2])(float) = {twice, square};

__device__ __noinline__ Particle drift(Particle particle, float step) {
    for (float &coordinate : particle.position)
        coordinate += step;
    particle.mass *= weights[particle.tag & 3];
    return particle;
}

__device__ __noinline__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

// Each copy declares the same label and predicate, in a block of its own.
__device__ __forceinline__ unsigned halve_until_odd(unsigned x) {
    asm("{\n\t"
        ".reg .pred even;\n\t"
        ".reg .b32 bit;\n"
        "AGAIN:\n\t"
        "and.b32 bit, %0, 1;\n\t"
        "setp.eq.u32 even, bit, 0;\n\t"
        "@even shr.u32 %0, %0, 1;\n\t"
        "@even bra AGAIN;\n\t"
        "}"
        : "+r"(x));
    return x;
}

__global__ void simulate(char tag, Particle seed, Particle *particles, float step) {
    seed.tag = tag;
    Particle moved = drift(seed, transforms[threadIdx.x & 1](step));
    particles[threadIdx.x] = moved;
    if (threadIdx.x == 0)
        printf("launch %d: mass %f\n", atomicAdd(&launches, 1), moved.mass);
}

extern "C" __global__ void interpret(const unsigned char *program, int length, unsigned *result) {
    unsigned stack[16] = {};
    unsigned top = 0;
#pragma unroll 1
    for (int pc = 0; pc < length; pc++) {
        unsigned &value = stack[top & 15];
        switch (program[pc]) {
        case 0: top++; break;
        case 1: top--; break;
        case 2: value += pc; break;
        case 3: value *= value; break;
        case 4: value = __popc(value); break;
        case 5: value = fibonacci(value & 7); break;
        case 6: value = halve_until_odd(value | 256); break;
        case 7: value = halve_until_odd(~value | 16); break;
        }
    }
    *result = stack[top & 15];
}
