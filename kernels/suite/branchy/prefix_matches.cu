#include "../device.cuh"

KERNEL void prefix_matches_kernel(int n, int length, const unsigned char *text, const unsigned char *pattern,
                                  unsigned char *matched) {
    const int i = THREAD_X;
    if (i >= n)
        return;
    int k = 0;
    for (; k < length; k++)
        if (text[i + k] != pattern[k])
            break;
    matched[i] = (unsigned char)k;
}
