/* flags: -fopenmp -fopenacc */
/* A pragma neither hides a loop nor vouches for it. */
#include <omp.h>
#include <openacc.h>

void annotated(int n, float *restrict a) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) a[i] = 0;                   /* expect: yes */
#pragma omp parallel for simd
    for (int i = 0; i < n; i++) a[i] = a[i + 1];            /* expect: no */
#pragma acc parallel loop independent
    for (int i = 0; i < n; i++) a[i] = a[i + 1];            /* expect: no */
#pragma GCC unroll 4
    for (int i = 0; i < n; i++) a[i] = 0;                   /* expect: yes */
#pragma clang loop vectorize(assume_safety)
    for (int i = 0; i < n; i++) a[i] = a[i + 1];            /* expect: no */
#ifdef _OPENMP
    _Pragma("omp parallel for")
    for (int i = 0; i < n; i++) a[i] = omp_get_thread_num(); /* expect: unknown "divided" */
#endif
}
