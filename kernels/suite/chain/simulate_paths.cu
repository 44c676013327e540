#include "../device.cuh"

KERNEL void simulate_paths_kernel(int paths, int steps, double volatility, const unsigned *seed,
                                  double *total) {
    const int p = THREAD_X;
    double payoff = 0.0;
    if (p < paths) {
        unsigned state = seed[p];
        double price = 100.0, sum = 0.0;
        for (int t = 0; t < steps; t++) {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            price *= 1.0 + volatility * (state * 0x1p-31 - 1.0);
            sum += price;
        }
        payoff += fmax(sum / steps - 100.0, 0.0);
    }
    grid_add(total, payoff);
}
