/* The probe reads this loop's assembly to see which vectors the compiler chooses. */
void scale(int n, float factor, float *values);

void scale(int n, float factor, float *values) {
    for (int i = 0; i < n; i++)
        values[i] *= factor;
}
