/* On double: 2-D elimination, in place, a launch per pivot, much arithmetic. */

static double response_of(double x, double y, double z) {
    const double part = 0.25 * (0.9 + y * (0.5 + y * (0.125 + y * (0.6 + y * 0.4)))) + 0.3;
    const double t = 0.4 * x + 0.6;
    const double part2 = 0.75 + part * (0.35 + part * (0.4 + part * (0.125 + part * 0.35)));
    const double t2 = 0.5 + 0.05 * (0.4 * part2 + 0.9);
    const double t3 = 0.6 + t2 * (0.75 + t2 * 0.35);
    const double part3 = 0.9 * 0.35 * (0.5 * (0.35 * z * (z + 0.3) + 0.3) + 0.3) + 0.125;
    const double part4 = 0.35 * (0.4 * (0.2 + t3 * (0.6 + t3 * (0.75 + t3 * 0.3))) + 0.25);
    const double t4 = part4 * (part4 + 0.9);
    const double t5 = 0.3 + t4 * (0.25 + t4 * (0.35 + t4 * (0.2 + t4 * 0.35)));
    const double t6 = t5 * (t5 + 0.2);
    const double part5 = (0.6 + t * (0.5 + t * (0.3 + t * (0.5 + t * 0.6)))) * (0.6 * y * (y + 0.6) + 0.2);
    const double part6 = (part5 + 0.9 * part3 + 0.5) * t6 * t6 * (0.4 * (0.25 * x + 0.25) + 0.6);
    return part6;
}

void eliminate_density_0107(int n, double *restrict density) {
    for (int k = 0; k < n - 1; k++) {
        for (int i = k + 1; i < n; i++) {
            for (int j = k + 1; j < i + 1; j++) {
                const double part = response_of(density[i * n + k], density[j * n + k], density[i * n + j]);
                density[i * n + j] = 0.5 + 0.02 * part;
            }
        }
    }
}
