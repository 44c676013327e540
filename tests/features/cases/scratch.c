/* Arrays that each iteration can have to itself. */
float shared_row[16];

void local(int n, int m, float *restrict out, const float *restrict in) {
    for (int i = 0; i < n; i++) {                           /* expect: yes */
        float own[2] = {in[i], 1};
        out[i] = own[0] + own[1];
    }
    float t[16];
    for (int i = 0; i < n; i++) {                           /* expect: yes "private copy of 't'" */
        for (int j = 0; j < 16; j++) t[j] = in[i + j];      /* expect: yes */
        for (int j = 0; j < 16; j++) out[i] += t[15 - j];   /* expect: reduction */
    }
    for (int i = 0; i < n; i++) {                           /* expect: no */
        for (int j = 0; j < 15; j++) t[j + i % 2] = in[i];  /* expect: yes */
        for (int j = 0; j < 16; j++) out[i] += t[j];        /* expect: reduction */
    }
    for (int i = 0; i < n; i++) {                           /* expect: no */
        if (in[i] > 0) t[0] = in[i];
        out[i] = t[0];
    }
    for (int i = 0; i < n; i++) {                           /* expect: yes */
        t[0] = in[i];
        for (int j = 1; j < 16; j++) t[j] = t[j - 1] * 2;   /* expect: no */
        out[i] = t[15];
    }
    for (int i = 0; i < n; i++) {                           /* expect: assumed "scratch space" */
        shared_row[0] = in[i];
        out[i] = shared_row[0];
    }
}

void partly_filled(int n, float *restrict out) {
    float t[16];
    for (int i = 0; i < n; i++) {                           /* expect: no */
        for (int j = 0; j < 16 && j != i; j++) t[j] = i;    /* expect: yes */
        if (i < 15) out[i] = t[15];
    }
}

float read_afterwards(int n, float *restrict out) {
    float t[16];
    for (int i = 0; i < n; i++) { t[i % 16] = i; out[i] = t[i % 16]; }   /* expect: no */
    return t[3];
}
