#include "../device.cuh"

KERNEL void inside_polygon_kernel(int points, int corners, const double *px, const double *py,
                                  const double *cx, const double *cy, unsigned char *inside) {
    const int p = THREAD_X;
    if (p >= points)
        return;
    int crossings = 0;
    for (int i = 0; i < corners; i++) {
        const int j = i == 0 ? corners - 1 : i - 1;
        if ((cy[i] > py[p]) != (cy[j] > py[p]) &&
            px[p] < cx[i] + (cx[j] - cx[i]) * (py[p] - cy[i]) / (cy[j] - cy[i]))
            crossings++;
    }
    inside[p] = (unsigned char)(crossings & 1);
}
