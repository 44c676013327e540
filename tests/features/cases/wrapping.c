/* Narrow and unsigned integers. */
#include <stddef.h>
#include <stdint.h>

void narrow(int n, int m, float *restrict a) {
    for (int i = 0; i < 256; i++) a[(uint8_t)i] = i;                     /* expect: yes */
    for (int i = 0; i < 257; i++) a[(uint8_t)i] = i;                     /* expect: no */
    for (int i = 0; i < n; i++) a[i & 63] = i;                           /* expect: no */
    for (short i = 0; i < n; i++) a[i] = i;                              /* expect: yes */
    uint8_t k = 0;
    for (int i = 0; i < 200; i++) a[k++] = i;                            /* expect: yes */
    for (int i = 0; i < n; i++) a[k++] = i;                              /* expect: no */
    for (int i = 0; i < n && k < m; i++) a[k++] = i;                     /* expect: no */
}

void unsigned_counters(unsigned n, size_t size, float *restrict a) {
    for (unsigned i = 0; i < n - 1; i++) a[i + 1] = i;                   /* expect: yes */
    for (size_t i = size - 1; i < size; i--) a[0] = i;                   /* expect: refused */
    for (unsigned i = 0; i < n; i++) a[i * 0x80000000u] = i;             /* expect: no */
    for (unsigned i = 0; i < 5; i++) if (i - 1 > 9) a[0] = i;            /* expect: yes */
    for (unsigned i = 0; i < 5; i++) if (i - 2 > 9) a[0] = i;            /* expect: no */
    unsigned u = 1;
    for (int i = 0; i < 4; i++) { if (u > 9) a[0] = i; u--; }            /* expect: no */
}

/* The carry exists only because the sum wraps. */
void long_addition(int n, uint32_t *restrict sum, const uint32_t *restrict x, uint64_t *restrict wide) {
    uint32_t carry = 0;
    for (int i = 0; i < n; i++) {                                        /* expect: no "'carry'" */
        sum[i] = sum[i] + x[i] + carry;
        carry = sum[i] < x[i];
    }
    for (int i = 0; i < n; i++) if (++wide[i] == 0) wide[i + 1] = 7;     /* expect: no */
    for (int i = 0; i < n; i++) if (!++sum[i]) sum[i + 1] = 7;           /* expect: no */
    for (int i = 0; i < n; i++) if ((int32_t)x[i] < 0) sum[0] = i;       /* expect: no */
    for (int i = 0; i < n; i++) if ((int32_t)x[i] >> 31 == -1) sum[0] = i; /* expect: no */
    for (int i = 0; i < n; i++) if ((uint64_t)(x[i] + x[i + 1]) < x[i]) sum[0] = i; /* expect: no */
    for (int i = 0; i < n; i++) switch (x[i]) { case -1: sum[0] = i; }   /* expect: no */
}

void lost_bits(int n, float *restrict a) {
    for (int i = 0; i < n; i++) { struct { unsigned low : 2; } s; a[s.low = i] = i; } /* expect: refused */
    for (int i = 0; i < n; i++) {                                        /* expect: no */
        unsigned bit = 1;
        for (int j = 0; j < 40; j++, bit <<= 1) if (!bit) a[0] = i;      /* expect: no */
    }
}
