// A transpose in four steps, for blocks of 32 x 8 threads. docs/tuning.md walks through them.

extern "C" __global__ void direct(const float *in, float *out, int n) {
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int i = 0; i < 32; i += 8)
    out[x * n + y + i] = in[(y + i) * n + x];
}

extern "C" __global__ void tiled(const float *in, float *out, int n) {
  __shared__ float tile[32][32];
  int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int i = 0; i < 32; i += 8)
    tile[y + i][x] = in[(top + y + i) * n + left + x];
  for (int i = 0; i < 32; i += 8)
    out[(left + y + i) * n + top + x] = tile[x][y + i];
}

extern "C" __global__ void ordered(const float *in, float *out, int n) {
  __shared__ float tile[32][32];
  int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int i = 0; i < 32; i += 8)
    tile[y + i][x] = in[(top + y + i) * n + left + x];
  __syncthreads();
  for (int i = 0; i < 32; i += 8)
    out[(left + y + i) * n + top + x] = tile[x][y + i];
}

extern "C" __global__ void padded(const float *in, float *out, int n) {
  __shared__ float tile[32][33];
  int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int i = 0; i < 32; i += 8)
    tile[y + i][x] = in[(top + y + i) * n + left + x];
  __syncthreads();
  for (int i = 0; i < 32; i += 8)
    out[(left + y + i) * n + top + x] = tile[x][y + i];
}
