/* One Gray-Scott step of two reacting chemicals. */
static float five_point(const float *field, int at, int width) {
    return field[at - 1] + field[at + 1] + field[at - width] + field[at + width] - 4.0f * field[at];
}

void react_diffuse(int width, int height, float feed, float decay, const float *u, const float *v,
                   float *next_u, float *next_v) {
#pragma omp parallel for
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            const int at = y * width + x;
            const float reaction = u[at] * v[at] * v[at];
            next_u[at] = u[at] + 0.16f * five_point(u, at, width) - reaction + feed * (1.0f - u[at]);
            next_v[at] = v[at] + 0.08f * five_point(v, at, width) + reaction - (feed + decay) * v[at];
        }
    }
}
