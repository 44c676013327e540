/* On int: 2-D sliding window, 2-D fold, matrix product, 2-D map. */
#include <stdint.h>

#define WINDOW 3

void filter_costs_0075(int n, int window, int m, const int *costs, const int *scores, int *votes,
                       const int *ranks, int *stock, int *demand, const int *credits, const int *bonus,
                       int *quota) {
    for (int i = 0; i < n - window + 1; i++) {
        for (int j = 0; j < n - window + 1; j++) {
            int sum = 0;
            for (int di = 0; di < window; di++) {
                for (int dj = 0; dj < window; dj++) {
                    sum += costs[(i + di) * n + j + dj] * scores[di * window + dj];
                }
            }
            votes[i * n + j] = sum;
        }
    }
    for (int i = 0; i < n - WINDOW + 1; i++) {
        for (int j = 0; j < n - WINDOW + 1; j++) {
            int sum = 0;
            for (int di = 0; di < WINDOW; di++) {
                for (int dj = 0; dj < WINDOW; dj++) {
                    sum += (votes[(i + di) * n + j + dj] & 32767) * ranks[di * WINDOW + dj];
                }
            }
            stock[i * n + j] = sum / (WINDOW * WINDOW);
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            demand[i * m + j] = 0;
        }
        for (int j = 0; j < n; j++) {
            for (int k = 0; k < m; k++) {
                demand[i * m + k] += ((stock[i * n + j] & 32767) * credits[j * m + k]) & 65535;
            }
        }
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            const int at = i * m + j;
            quota[at] = (demand[at] & 32767) * bonus[at];
        }
    }
}

static uint32_t scramble(int i, uint32_t salt) {
    uint32_t bits = ((uint32_t)i + salt * 0x632be5abu) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bu;
    return bits ^ (bits >> 13);
}

void filter_costs_0075_setup(int n, int window, int m, int *costs, int *scores, int *votes, int *ranks,
                             int *stock, int *demand, int *credits, int *bonus, int *quota) {
    (void)votes, (void)stock, (void)demand, (void)quota;
    for (int i = 0; i < n * n; i++)
        costs[i] = scramble(i, 1) % 1024;
    for (int i = 0; i < window * window; i++)
        scores[i] = scramble(i, 2) % 1024;
    for (int i = 0; i < WINDOW * WINDOW; i++)
        ranks[i] = scramble(i, 4) % 1024;
    for (int i = 0; i < n * m; i++)
        credits[i] = scramble(i, 7) % 1024;
    for (int i = 0; i < n * m; i++)
        bonus[i] = scramble(i, 8) % 1024;
}
