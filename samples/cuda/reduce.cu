// Sums by warp, block and grid, and a histogram in shared memory.

constexpr int WARP = 32;

template <typename T>
__device__ __forceinline__ T warp_sum(T value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    return value;
}

template <typename T, int Threads>
__device__ __forceinline__ T block_sum(T value) {
    __shared__ T partial[Threads / WARP];
    value = warp_sum(value);
    if (threadIdx.x % WARP == 0)
        partial[threadIdx.x / WARP] = value;
    __syncthreads();
    value = threadIdx.x < Threads / WARP ? partial[threadIdx.x] : T(0);
    return warp_sum(value);
}

template <typename T, int Threads>
__global__ void __launch_bounds__(Threads)
reduce(const T *__restrict__ matrix, int rows, int columns, T *total) {
    T sum = 0;
#pragma unroll 1
    for (int row = blockIdx.x; row < rows; row += gridDim.x) {
#pragma unroll 1
        for (int column = threadIdx.x; column < columns; column += Threads)
            sum += matrix[(size_t)row * columns + column];
    }
    sum = block_sum<T, Threads>(sum);
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}

template __global__ void reduce<float, 256>(const float *, int, int, float *);
template __global__ void reduce<int, 128>(const int *, int, int, int *);

__global__ void histogram(const uchar4 *pixels, int count, unsigned *bins) {
    __shared__ unsigned counts[256];
    counts[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll 1
    for (int i = blockIdx.x * 256 + threadIdx.x; i < count; i += gridDim.x * 256) {
        uchar4 pixel = pixels[i];
        atomicAdd(&counts[(pixel.x + 2 * pixel.y + pixel.z) / 4], 1);
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}
