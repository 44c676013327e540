#include "../device.cuh"

enum { READ_LENGTH = 32 };

KERNEL void edit_distances_kernel(int pairs, const unsigned char *a, const unsigned char *b, int *distance) {
    const int p = THREAD_X;
    if (p >= pairs)
        return;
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
