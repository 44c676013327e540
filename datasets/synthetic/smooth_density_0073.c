/* On float: time steps, 1-D stencil, grid maximum, 1-D map, in place. */

void smooth_density_0073(int n, int steps, float *restrict density, const float *restrict pressure,
                         const float *restrict flux, const float *restrict energy,
                         const float *restrict velocity) {
    for (int step = 0; step < steps; step++) {
        float peak = 0;
        for (int i = 4; i < n - 4; i++) {
            const float part = density[i - 4] + 2.0f * density[i - 3] + 3.0f * density[i - 2];
            const float part2 = part + 4.0f * density[i - 1] + 4.0f * density[i + 1] + 3.0f * density[i + 2];
            const float around = part2 + 2.0f * density[i + 3] + density[i + 4];
            const float here = density[i];
            const float gap = here + 0.01f * (around - 20.0f * here) - pressure[i];
            const float candidate = gap * gap;
            if (candidate > peak)
                peak = candidate;
        }
        for (int i = 0; i < n; i++) {
            const float part = (density[i] + 0.125f * flux[i] - 0.2f * energy[i]) * velocity[i];
            density[i] = 0.5f + 0.25f * (part + peak);
        }
    }
}
