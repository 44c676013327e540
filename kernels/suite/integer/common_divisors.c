/* Greatest common divisors by Euclid's algorithm. */
void common_divisors(int n, const int *first, const int *second, int *divisor) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        int a = first[i], b = second[i];
        /* gpuworth: trips=18 */
        while (b != 0) {
            const int rest = a % b;
            a = b;
            b = rest;
        }
        divisor[i] = a;
    }
}
