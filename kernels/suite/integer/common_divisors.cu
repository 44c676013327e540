#include "../device.cuh"

KERNEL void common_divisors_kernel(int n, const int *first, const int *second, int *divisor) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    int a = first[i], b = second[i];
    while (b != 0) {
        const int rest = a % b;
        a = b;
        b = rest;
    }
    divisor[i] = a;
}
