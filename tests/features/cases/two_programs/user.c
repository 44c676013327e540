/* Two files export the name, so neither definition can be relied on. */
float step(float);
void user(int n, float *restrict a) {
    for (int i = 0; i < n; i++) a[i] = step(a[i]); /* expect: unseen_code */
}
