// Reads "gpu threads registers shared barriers" lines, and prints what NVIDIA's headers make of each.
#include <climits>
#include <cstdio>
#include <cuda/__device/arch_traits.h>
#include <cuda_occupancy.h>

// The headers call this for an unknown GPU, and the runtime is not linked.
extern "C" const char *cudaGetErrorString(cudaError_t) { return ""; }

int main() {
  int gpu, threads, registers, shared, barriers;
  while (scanf("%d %d %d %d %d", &gpu, &threads, &registers, &shared, &barriers) == 5) {
    auto traits = cuda::arch_traits_for(cuda::compute_capability{gpu});
    cudaOccDeviceProp device;
    device.computeMajor = gpu / 10;
    device.computeMinor = gpu % 10;
    device.numSms = 1;
    device.warpSize = traits.warp_size;
    device.maxThreadsPerBlock = traits.max_threads_per_block;
    device.maxThreadsPerMultiprocessor = traits.max_threads_per_multiprocessor;
    device.regsPerBlock = traits.max_registers_per_block;
    device.regsPerMultiprocessor = traits.max_registers_per_multiprocessor;
    device.sharedMemPerBlock = traits.max_shared_memory_per_block;
    device.sharedMemPerBlockOptin = traits.max_shared_memory_per_block_optin;
    device.sharedMemPerMultiprocessor = traits.max_shared_memory_per_multiprocessor;
    device.reservedSharedMemPerBlock = traits.reserved_shared_memory_per_block;

    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = INT_MAX;
    kernel.numRegs = registers;
    kernel.numBlockBarriers = barriers;
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    kernel.maxDynamicSharedSizeBytes = shared;

    cudaOccDeviceState state;
    cudaOccResult result;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, threads, shared))
      return 1;
    printf("%d %u %d %d\n", result.activeBlocksPerMultiprocessor, result.limitingFactors,
           traits.max_warps_per_multiprocessor, traits.max_blocks_per_multiprocessor);
  }
}
