/* The summed pay-off of an option on the mean of a random walk; each path has its own generator. */
#include <math.h>
#include <stdint.h>

double simulate_paths(int paths, int steps, double volatility, const uint32_t *seed) {
    double payoff = 0.0;
#pragma omp parallel for reduction(+ : payoff)
    for (int p = 0; p < paths; p++) {
        uint32_t state = seed[p];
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
    return payoff;
}
