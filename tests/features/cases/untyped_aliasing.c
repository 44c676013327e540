/* flags: -fno-strict-aliasing */
void convert(int n, float *to, const int *from) {
    for (int i = 0; i < n; i++) to[i] = from[i]; /* expect: assumed */
}
