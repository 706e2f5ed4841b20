// One output tile of a half-precision product, with a warp and with a warpgroup.
// The operands are stored tile after tile, already in the layout that the instructions read.

__device__ __forceinline__ unsigned shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

__device__ __forceinline__ void copy_async(uint4 *to, const uint4 *from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                 :: "r"(shared_address(to)), "l"(from) : "memory");
}

extern "C" __global__ void __launch_bounds__(32)
matmul_mma(const uint4 *a, const uint4 *b, float4 *c, int tiles) {
    __shared__ uint4 tile_a[32], tile_b[16];
    unsigned lane = threadIdx.x, x[4], y[2];
    float4 sum = {};
#pragma unroll 1
    for (int tile = 0; tile < tiles; tile++) {
        copy_async(&tile_a[lane], &a[tile * 32 + lane]);
        if (lane < 16)
            copy_async(&tile_b[lane], &b[tile * 16 + lane]);
        asm volatile("cp.async.commit_group;");
        asm volatile("cp.async.wait_group 0;" ::: "memory");
        __syncwarp();
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x[0]), "=r"(x[1]), "=r"(x[2]), "=r"(x[3])
                     : "r"(shared_address(&tile_a[lane])) : "memory");
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                     : "=r"(y[0]), "=r"(y[1])
                     : "r"(shared_address(&tile_b[lane % 16])) : "memory");
        asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                     "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                     : "+f"(sum.x), "+f"(sum.y), "+f"(sum.z), "+f"(sum.w)
                     : "r"(x[0]), "r"(x[1]), "r"(x[2]), "r"(x[3]), "r"(y[0]), "r"(y[1]));
        __syncwarp();
    }
    c[lane] = sum;
}

__device__ __forceinline__ void copy_bulk(uint4 *to, const uint4 *from, int bytes, unsigned barrier) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1], %2, [%3];"
                 :: "r"(shared_address(to)), "l"(from), "r"(bytes), "r"(barrier) : "memory");
}

__device__ __forceinline__ void wait(unsigned barrier, unsigned phase) {
    asm volatile("{\n\t"
                 ".reg .pred ready;\n"
                 "WAIT:\n\t"
                 "mbarrier.try_wait.parity.shared::cta.b64 ready, [%0], %1;\n\t"
                 "@!ready bra WAIT;\n\t"
                 "}"
                 :: "r"(barrier), "r"(phase) : "memory");
}

__device__ __forceinline__ unsigned long long descriptor(const void *tile) {
    return shared_address(tile) >> 4 | 8ull << 16 | 16ull << 32;
}

extern "C" __global__ void __launch_bounds__(128, 2)
matmul_wgmma(const uint4 *a, const uint4 *b, float4 *c, int tiles) {
    __shared__ __align__(128) uint4 tile_a[128], tile_b[16];
    __shared__ unsigned long long arrivals;
    unsigned barrier = shared_address(&arrivals);
    float4 sum = {};
    if (threadIdx.x == 0) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" :: "r"(barrier));
        asm volatile("fence.proxy.async;" ::: "memory");
    }
#pragma unroll 1
    for (int tile = 0; tile < tiles; tile++) {
        __syncthreads();
        if (threadIdx.x == 0) {
            asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                         :: "r"(barrier), "n"(sizeof tile_a + sizeof tile_b) : "memory");
            copy_bulk(tile_a, &a[tile * 128], sizeof tile_a, barrier);
            copy_bulk(tile_b, &b[tile * 16], sizeof tile_b, barrier);
        }
        wait(barrier, tile & 1);
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 "
                     "{%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"
                     : "+f"(sum.x), "+f"(sum.y), "+f"(sum.z), "+f"(sum.w)
                     : "l"(descriptor(tile_a)), "l"(descriptor(tile_b)));
        asm volatile("wgmma.commit_group.sync.aligned;");
        asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    }
    c[threadIdx.x] = sum;
}
