/* Levenshtein distances between pairs of reads, each with one row of its table. */
#include <stdint.h>

enum { READ_LENGTH = 32 };

void edit_distances(int pairs, const uint8_t *a, const uint8_t *b, int *distance) {
#pragma omp parallel for
    for (int p = 0; p < pairs; p++) {
        int row[READ_LENGTH + 1];
        for (int j = 0; j <= READ_LENGTH; j++)
            row[j] = j;
        for (int i = 0; i < READ_LENGTH; i++) {
            int diagonal = row[0];
            row[0] = i + 1;
            for (int j = 0; j < READ_LENGTH; j++) {
                const int swap = diagonal + (a[p * READ_LENGTH + i] != b[p * READ_LENGTH + j]);
                const int gap = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);
                diagonal = row[j + 1];
                row[j + 1] = swap < gap ? swap : gap;
            }
        }
        distance[p] = row[READ_LENGTH];
    }
}
