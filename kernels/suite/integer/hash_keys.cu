#include "../device.cuh"

static __device__ unsigned long long scramble(unsigned long long key) {
    key = (key ^ (key >> 32)) * 0xd6e8feb86659fd93u;
    key = (key ^ (key >> 32)) * 0xd6e8feb86659fd93u;
    return key ^ (key >> 32);
}

KERNEL void hash_keys_kernel(int n, const unsigned long long *keys, unsigned long long *hashes) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    hashes[i] = scramble(keys[i]);
}
