/* A square filter over an image that has side - 1 extra rows and columns. */
void convolve_image(int width, int height, int side, const float *in, const float *filter, float *out) {
    const int pitch = width + side - 1;
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float sum = 0.0f;
            for (int dy = 0; dy < side; dy++)
                for (int dx = 0; dx < side; dx++)
                    sum += filter[dy * side + dx] * in[(y + dy) * pitch + x + dx];
            out[y * width + x] = sum;
        }
    }
}
