/* Applies a permutation. */
void reorder(int n, const int *order, const double *in, double *out) {
#pragma omp parallel for
    for (int i = 0; i < n; i++)
        out[i] = in[order[i]];
}
