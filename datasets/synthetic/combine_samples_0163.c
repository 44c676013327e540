/* On double: array of structs, 2-D map, in place, transposed access. */

typedef struct {
    double x, y, z;
} Particle;

void combine_samples_0163(int n, int m, Particle *restrict samples, const double *restrict response,
                          const double *restrict spectrum, const double *restrict envelope,
                          const double *restrict level, const double *restrict echo, double *restrict power) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const double x = samples[i * m + j].x;
            const double y = samples[i * m + j].y;
            const double z = samples[i * m + j].z;
            const double this_response = response[j * n + i];
            const double t = 0.5 + 0.3 * z * z;
            const double part = (x + 0.5 * y + 0.25) * (0.9 + t * (0.5 + t * (0.35 + t * (0.125 + t * 0.4))));
            samples[i * m + j].x = 0.4 + 0.05 * (part + this_response + 0.3 * z);
            samples[i * m + j].y = 0.5 * (y + 0.75 * z + 0.3);
            const double gap = z - this_response * this_response;
            samples[i * m + j].z = 0.5 + 0.25 * gap * gap;
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const double part = (samples[i * m + j].x + 0.5 * samples[i * m + j].y) * samples[i * m + j].z;
            const double part2 = part * spectrum[j] + envelope[i] + 0.125 * level[i] + 0.3 * echo[i * m + j];
            power[i * m + j] = part2;
        }
    }
}
