/* On double: 1-D fold, all pairs, division. */

void project_rain_0375(int n, const double *rain, double *soil) {
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += rain[j] / rain[i];
        }
        soil[i] += sum;
    }
}
