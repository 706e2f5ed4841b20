__device__ int clamp(int value, int limit) {
    return value > limit ? limit : value;
}

__global__ void clamp_all(int *values, int limit) {
    int i = threadIdx.x;
    values[i] = clamp(values[i], limit);
}
