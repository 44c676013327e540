/* On float: 2-D fold. */

void project_rain_0121(int ni, int nj, float alpha, const float *restrict rain, float *restrict soil) {
    for (int i = 0; i < ni; i++) {
        float sum = 0;
        for (int j = 0; j < nj; j++) {
            sum += rain[i * nj + j];
        }
        soil[i] = alpha * sum;
    }
}
