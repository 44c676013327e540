/* Looks up each token's vector and adds that of its position. */
void embed_tokens(int tokens, int width, const int *token, const float *table, const float *position,
                  float *out) {
#pragma omp parallel for
    for (int t = 0; t < tokens; t++)
        for (int i = 0; i < width; i++)
            out[t * width + i] = table[token[t] * width + i] + position[t * width + i];
}
