/* An epidemic with waning immunity in each of many towns, by Euler steps. */
void spread_epidemics(int towns, int days, const float *contact, const float *recovery, float *ill) {
#pragma omp parallel for
    for (int i = 0; i < towns; i++) {
        float healthy = 0.99f, infected = 0.01f;
        for (int day = 0; day < days; day++) {
            const float caught = contact[i] * healthy * infected;
            healthy += 0.02f * (1.0f - healthy - infected) - caught;
            infected += caught - recovery[i] * infected;
        }
        ill[i] = infected;
    }
}
