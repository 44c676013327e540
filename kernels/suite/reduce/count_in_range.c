/* How many values lie between two bounds. */
int count_in_range(int n, const int *values, int low, int high) {
    int count = 0;
#pragma omp parallel for reduction(+ : count)
    for (int i = 0; i < n; i++)
        if (values[i] >= low && values[i] < high)
            count++;
    return count;
}
