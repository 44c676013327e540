/* r = b - A x for a banded matrix in compressed sparse rows. */
struct csr_matrix {
    int rows;
    const int *row_start, *column;
    const float *value;
};

void csr_residual(const struct csr_matrix *a, const float *x, const float *b, float *r) {
#pragma omp parallel for
    for (int i = 0; i < a->rows; i++) {
        float rest = b[i];
        /* gpuworth: trips=7 */
        for (int p = a->row_start[i]; p < a->row_start[i + 1]; p++)
            rest -= a->value[p] * x[a->column[p]];
        r[i] = rest;
    }
}
