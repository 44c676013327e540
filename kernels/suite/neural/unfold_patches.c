/* Copies every 3 x 3 patch into a column, with zeros beyond the edges. */
void unfold_patches(int channels, int height, int width, const float *image, float *columns) {
#pragma omp parallel for
    for (int row = 0; row < channels * 9; row++) {
        const int c = row / 9, dy = row / 3 % 3 - 1, dx = row % 3 - 1;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                const int sy = y + dy, sx = x + dx;
                float value = 0.0f;
                if (sy >= 0 && sy < height && sx >= 0 && sx < width)
                    value = image[(c * height + sy) * width + sx];
                columns[(row * height + y) * width + x] = value;
            }
        }
    }
}
