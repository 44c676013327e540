/* The assignment step of k-means. */
static float squared_distance(int dims, const float *a, const float *b) {
    float sum = 0.0f;
    for (int d = 0; d < dims; d++)
        sum += (a[d] - b[d]) * (a[d] - b[d]);
    return sum;
}

void nearest_centre(int points, int centres, int dims, const float *point, const float *centre, int *label) {
#pragma omp parallel for
    for (int p = 0; p < points; p++) {
        float best = 1e30f;
        int nearest = 0;
        for (int c = 0; c < centres; c++) {
            const float distance = squared_distance(dims, &point[p * dims], &centre[c * dims]);
            if (distance < best) {
                best = distance;
                nearest = c;
            }
        }
        label[p] = nearest;
    }
}
