/* Scales an image, interpolating between four neighbours. */
void resize_bilinear(int in_width, int in_height, int width, int height, const float *in, float *out) {
    const float step_x = (float)(in_width - 1) / (float)width,
                step_y = (float)(in_height - 1) / (float)height;
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float sx = (float)x * step_x, sy = (float)y * step_y;
            const int ix = (int)sx, iy = (int)sy, at = iy * in_width + ix;
            const float fx = sx - (float)ix, fy = sy - (float)iy;
            const float top = (1.0f - fx) * in[at] + fx * in[at + 1];
            const float bottom = (1.0f - fx) * in[at + in_width] + fx * in[at + in_width + 1];
            out[y * width + x] = (1.0f - fy) * top + fy * bottom;
        }
    }
}
