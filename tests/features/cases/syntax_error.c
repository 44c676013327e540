void before(int n, float *a) {
    for (int i = 0; i < n; i++) a[i] = 0;                   /* expect: yes */
}
void broken(int n, float *a) {
    for (int i = 1; i < n; i++) { a[i] = a[i - 1] +; }      /* expect: parse_error */
    for (int i = 0; i < n i++) a[i] = 0;                    /* expect: parse_error */
#ifdef NEVER
    for (;;) {}
#endif
}
void unclosed(int n, float *a) {
    for (int i = 0; i < n; i++) {                           /* expect: parse_error */
        a[i] = 0;
}
void swallowed(int n, float *a) {
    for (int i = 0; i < n; i++) a[i] = 0;                   /* expect: parse_error */
}
