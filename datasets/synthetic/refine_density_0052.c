/* On double: 1-D latency chain, index remainder, division. */

void refine_density_0052(int n, int period, int passes, const double *density, const double *pressure,
                         double *flux) {
    for (int i = 0; i < n; i++) {
        const double this_density = density[i];
        const double this_pressure = pressure[i % period];
        double state = 1;
        for (int pass = 0; pass < passes; pass++) {
            const double part = 0.4 + state * (0.25 + state * (0.125 + state * (0.2 + state * 0.5)));
            const double t = 0.5 + 0.1 * part;
            const double part2 = state / (1.0 + state) + 0.5 * (0.2 + t * (0.35 + t * (0.35 + t * 0.3))) + 0.75;
            state = 0.5 + 0.005 * (part2 / (state * state) * this_density + this_pressure);
        }
        flux[i] = 0.8 * flux[i] + 0.2 * state;
    }
}
