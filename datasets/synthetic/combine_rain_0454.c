/* On double: interleaved data, time steps, 1-D map, index remainder, upsampling. */

void combine_rain_0454(int n, int steps, int period, double *restrict rain, const double *restrict soil,
                       double *restrict runoff, double *restrict slope, const double *restrict moisture,
                       const double *restrict wind, const double *restrict snow, double *restrict cloud,
                       double *restrict frost) {
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < n; i++) {
            const double this_rain = rain[3 * i];
            const double this_rain2 = rain[3 * i + 1];
            const double this_rain3 = rain[3 * i + 2];
            const double this_soil = soil[i % period];
            runoff[i] = 0.3 + 0.15 * (this_rain * this_rain + this_rain2 + this_rain3 + this_soil);
            slope[i] = 0.4 + 0.75 * (this_rain2 - 0.2 * this_rain3);
        }
        for (int i = 0; i < n; i++) {
            const double this_runoff = runoff[i];
            const double this_moisture = moisture[i / 2];
            const double this_wind = wind[i];
            const double this_snow = snow[i];
            const double part = 0.4 + 0.2 * (this_runoff + 0.35 * this_moisture + this_wind) * this_snow;
            rain[3 * i] = 0.8 * rain[3 * i] + 0.2 * part;
            cloud[i] = 0.4 + 0.4 * this_moisture * this_wind;
            const double gap = this_wind - this_snow;
            frost[i] = 0.5 + 0.8 * gap * gap;
        }
    }
}
