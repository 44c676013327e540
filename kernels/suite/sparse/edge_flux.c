/* Adds an upwind flux across each edge of an unstructured mesh to the cells on its two sides. */
void edge_flux(int edges, const int *left, const int *right, const float *speed, const float *density,
               float *change) {
#pragma omp parallel for
    for (int e = 0; e < edges; e++) {
        const int from = left[e], to = right[e];
        const float flux = speed[e] * (speed[e] > 0.0f ? density[from] : density[to]);
#pragma omp atomic
        change[from] -= flux;
#pragma omp atomic
        change[to] += flux;
    }
}
