/* A layer of 3 x 3 filters with bias and ReLU; the input is padded by one pixel. */
void convolution_layer(int filters, int channels, int side, const float *in, const float *weight,
                       const float *bias, float *out) {
#pragma omp parallel for
    for (int f = 0; f < filters; f++) {
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                float sum = bias[f];
                for (int c = 0; c < channels; c++)
                    for (int v = 0; v < 3; v++)
                        for (int u = 0; u < 3; u++)
                            sum += weight[((f * channels + c) * 3 + v) * 3 + u] *
                                   in[(c * (side + 2) + y + v) * (side + 2) + x + u];
                out[(f * side + y) * side + x] = sum > 0.0f ? sum : 0.0f;
            }
        }
    }
}
