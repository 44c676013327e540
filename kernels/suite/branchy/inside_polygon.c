/* Whether each point is inside a polygon, by counting the edges that a ray from it crosses. */
#include <stdint.h>

void inside_polygon(int points, int corners, const double *px, const double *py, const double *cx,
                    const double *cy, uint8_t *inside) {
#pragma omp parallel for
    for (int p = 0; p < points; p++) {
        int crossings = 0;
        for (int i = 0; i < corners; i++) {
            const int j = i == 0 ? corners - 1 : i - 1;
            if ((cy[i] > py[p]) != (cy[j] > py[p]) &&
                px[p] < cx[i] + (cx[j] - cx[i]) * (py[p] - cy[i]) / (cy[j] - cy[i]))
                crossings++;
        }
        inside[p] = (uint8_t)(crossings & 1);
    }
}
