/* Ranges of arrays; extents.out has the answers. Functions named exact_* and sound_* are also run. */
#include <math.h>
#include <stddef.h>
#include <string.h>

#define PARAMETERS int n, int m, int *a, int *b, int g[][12], const int *x, unsigned *out
#define FOR(i, from, to) for (int i = from; i < to; i++)

/* Formulas */
void exact_product(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, m) { a[i * m + j] = 0; FOR(k, 0, 3) a[i * m + j] += b[k * m + j]; } }
void exact_declared_rows(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, m) g[i][j] = 1; }
void exact_triangle(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, i) a[i * n + j] = b[j]; }
void exact_guards(PARAMETERS) { FOR(i, 0, n) b[i] = (i > 0 ? a[i - 1] : 0) + (i + 2 < m ? x[i + 2] : 0); }
void exact_optional(PARAMETERS) { FOR(i, 0, n) { if (m == 2) b[i] = 1; if (out) out[i] = 0; } }
void exact_neighbours(PARAMETERS) { FOR(i, 0, n) b[i] = a[i == 0 ? n - 1 : i - 1] + a[(i + 1) % n] + x[i < n - 1 ? i + 1 : i]; }
void exact_tiles(PARAMETERS) { for (int t = 0; t < n; t += 4) for (int i = t; i < (t + 4 < n ? t + 4 : n); i++) a[i] = 0; }
void exact_unrolled(PARAMETERS) { for (int i = 0; i + 1 < n; i += 2) a[i] = a[i + 1] = 0; }
void exact_collapsed(PARAMETERS) { FOR(k, 0, n * m) a[k / m * 12 + k % m] = 0; }
void exact_walk(PARAMETERS) { for (int *p = a, *q = b + m; p < a + n;) *--q = *p++; }
void exact_at_least_once(PARAMETERS) { int i = 0; do a[i] = 0; while (++i < n); }
void exact_unsigned(PARAMETERS) { if (n >= 0) for (size_t i = (size_t)n; i-- > 0;) a[i] = 0; }
void exact_joined(PARAMETERS) { FOR(i, 0, n + m) out[i] = *(i < n ? a + i : b + i - n); }
void exact_early_end(PARAMETERS) { FOR(i, 0, n) { a[i] = 0; if (i == m) break; } }
void exact_butterflies(PARAMETERS) { for (int s = 2; s <= n; s *= 2) for (int k = 0; k < n; k += s) FOR(j, 0, s / 2) a[k + j] += a[k + j + s / 2]; }
void exact_packed(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, i + 1) a[i * (i + 1) / 2 + j] = 0; }
void exact_wavefront(PARAMETERS) { FOR(d, 0, n + m - 1) for (int i = d >= m ? d - m + 1 : 0; i < n && i <= d; i++) a[i * m + d - i] = 0; }
void exact_opposed(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, n - i) if (j <= i) a[j] = 0; }
void exact_after_steps(PARAMETERS) { int i = 0; while (i < n) i += m; a[i] = 0; }
void bulk(size_t n, size_t m, float *a, float *b) { memset(a, 0, sizeof *a * n * m); for (size_t i = 0; i < n; i++) memcpy(b + i * m, a + i * m, m * sizeof *a); }
void variable_rows(int n, int m, double a[n][m], int step, double *v) { FOR(i, 1, n - 1) FOR(j, 0, m) a[i][j] = v[j * step]; }

/* A range check or a clamp gives the length, but only for the index that it tests. */
void sound_padded(PARAMETERS) { FOR(y, 0, n) FOR(d, -1, 2) if (y * 2 + d >= 0 && y * 2 + d < m) b[y] += a[y * 2 + d]; }
void exact_checked_beside(PARAMETERS) { FOR(i, 0, n) if (i - 2 >= 0 && i - 2 < m) b[i] = a[i - 1]; }
void sound_checked_twice(PARAMETERS) { FOR(i, 0, n) if (x[i] >= 0 && x[i] < m && x[i] < 3) a[x[i]]++; }
void sound_clamped(PARAMETERS) { FOR(i, 0, n) { int k = x[i]; if (k < 0) k = 0; if (k >= m) k = m - 1; if (m > 0) a[k]++; } }
void exact_clamped_above(PARAMETERS) { FOR(i, 0, n) a[x[i] < m ? x[i] : m - 1]++; }

/* Data */
void exact_gather(PARAMETERS) { FOR(i, 0, n) { b[i] = 0; if (x[i] >= 0) FOR(k, 0, m) b[i] += a[x[i] * m + k]; } }
void exact_segments(PARAMETERS) { FOR(i, 0, n) { out[i] = 0; FOR(p, x[i], x[i + 1]) out[i] += b[a[p]]; } }
void exact_columns(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, m) b[i * m + j] = a[i * 8 + x[j]]; }
void exact_rounded(PARAMETERS) { FOR(i, 0, n) a[(int)floorf(0.75f * x[i])]++; }
void exact_masked(PARAMETERS) { FOR(i, 0, n) b[i] = x[i] > 2 ? a[i - 1] + a[i + 1] : 0; }
void exact_terminated(PARAMETERS) { FOR(i, 0, n) { int k = 0; while (x[i + k]) k++; b[i] = k; } }
void exact_terminated_early(PARAMETERS) { FOR(k, 0, n) { if (!x[k]) break; out[0] += x[k]; } out[0]++; }
void exact_stored(PARAMETERS) { FOR(i, 0, n) b[i] = x[i] / 2; FOR(i, 0, n) a[b[i]]++; }
void partly_stored(PARAMETERS) { FOR(i, 0, n) if (x[i]) b[i] = x[i] / 2; FOR(i, 0, n) a[b[i]]++; }
void inexact_function(int n, float *v, int *count) { FOR(i, 0, n) count[(int)expf(v[i])]++; }
void declared_length(int n, float *v, int count[n]) { FOR(i, 0, n) count[(int)expf(v[i])]++; }
void byte_labels(int n, unsigned char *label, int *count) { FOR(i, 0, n) count[label[i]]++; }
void byte_histogram(int n, unsigned char *v, int *count) { FOR(k, 0, 256) count[k] = 0; FOR(i, 0, n) count[v[i]]++; }

/* Carried scalars */
void sound_search(PARAMETERS) {
    FOR(i, 0, m) {
        int low = 0, high = n - 1;
        while (low <= high) { int middle = low + (high - low) / 2; if (a[middle] < x[i]) low = middle + 1; else high = middle - 1; }
        b[i] = low;
    }
}
void sound_first_match(PARAMETERS) { FOR(i, 0, m) { int k = 0; for (; k < n; k++) if (a[k] == x[i]) break; b[k]++; } }
void sound_best(PARAMETERS) { int best = 0; FOR(k, 1, n) if (a[k] > a[best]) best = k; b[best] = 1; }
void best_without_start(PARAMETERS) { FOR(i, 0, m) { int best, most = -9; FOR(k, 0, n) if (a[k] > most) { most = a[k]; best = k; } b[best]++; } }
void sound_tree(PARAMETERS) { FOR(i, 0, n) { int node = 1; FOR(level, 0, 3) node = 2 * node + (a[i * 8 + x[node]] > 0); out[i] = b[node]; } }
void sound_links(PARAMETERS) { FOR(i, -1, n) { int node = i; FOR(hop, 0, m) node = x[node]; b[i] = node; } }
void list_with_end_mark(PARAMETERS) { FOR(i, 0, n) for (int node = i; node >= 0; node = x[node]) b[i]++; }
void compaction(PARAMETERS) { int count = 0; FOR(i, 0, n) if (x[i]) a[count++] = i; }

/* Outputs: only the first three need no upload. */
void exact_both_arms(PARAMETERS) { FOR(i, 0, n) if (x[i]) a[i] = 1; else a[i] = 2; }
void exact_rows_then_sums(PARAMETERS) { FOR(i, 0, n) { FOR(j, 0, m) a[i * m + j] = 0; FOR(j, 0, m) a[i * m + j] += x[j]; } }
void exact_looks_back(PARAMETERS) { FOR(i, 0, n) { int sum = 0; FOR(k, 0, i) sum += a[k]; a[i] = sum; } }
void exact_looks_ahead(PARAMETERS) { FOR(i, 0, n) { a[i] = 0; FOR(k, i, n) out[0] += a[k]; } }
void exact_next_row(PARAMETERS) { FOR(i, 0, n) { FOR(j, 0, m) a[i * m + j] = 0; if (i + 1 < n) FOR(j, 0, m) out[0] += a[(i + 1) * m + j]; } }
void sound_one_arm(PARAMETERS) { FOR(i, 0, n) if (x[i]) a[i] = 1; }
void exact_gaps(PARAMETERS) { FOR(i, 0, n) a[3 * i] = a[3 * i + 1] = 0; }
void sound_after_exit(PARAMETERS) { for (int t = 0; t < n; a[0] = t++) { b[0] = 1; if (x[t] < 3) break; } }

/* Pointers */
typedef struct { int n; float *u, *v; } Grid;
void sound_swapped(PARAMETERS) { FOR(t, 0, m) { FOR(i, 1, n - 1) b[i] = a[i - 1] + a[i + 1]; int *old = a; a = b; b = old; } }
void sound_alternating(PARAMETERS) { int *both[2] = {a, b}; FOR(t, 0, m) FOR(i, 0, n) (t % 2 ? a : b)[i] = both[t % 2][i + 1]; }
void swapped_fields(Grid *grid, int steps) { FOR(t, 0, steps) { FOR(i, 0, grid->n) grid->v[i] = grid->u[i]; float *old = grid->u; grid->u = grid->v; grid->v = old; } }
void swapped_structs(Grid *now, Grid *next, int steps) { FOR(t, 0, steps) { FOR(i, 0, now->n) next->u[i] = now->u[i]; Grid *old = now; now = next; next = old; } }
void struct_by_value(Grid grid, float *sum) { *sum = 0; FOR(i, 0, grid.n) *sum += grid.u[i]; }
void changed_size(Grid *grid) { FOR(t, 0, 3) { FOR(i, 0, grid->n) grid->u[i] = 0; grid->n += grid->v[t]; } }
void drifting(PARAMETERS) { FOR(i, 0, n) { *a = 0; a += x[i]; } }
void row_pointers(int n, int m, double **a) { FOR(i, 1, n) FOR(j, 0, m) a[i][j] = a[0][j]; }
void elimination(int n, double **a) { FOR(k, 0, n) FOR(i, k + 1, n) FOR(j, k + 1, n) a[i][j] -= a[i][k] * a[k][j]; }
void ragged_rows(int n, double **a) { FOR(i, 0, n) FOR(j, 0, i + 1) a[i][j] = 0; }
void exchanged_rows(int n, double **a) { FOR(i, 1, n) { double *row = a[i]; a[i] = a[0]; a[0] = row; FOR(j, 0, n) a[i][j] = 0; } }
void own_arrays(int n, Grid *grids) { FOR(i, 0, n) FOR(j, 0, 4) grids[i].u[j] = 0; }
void unseen(float *);
void unseen_code(int n, float *a) { FOR(i, 0, n) unseen(a + i); }

/* A stride may be negative in a vector, but not in a matrix. */
void exact_strided(PARAMETERS) { FOR(i, 0, n) a[i * m] = b[(n - 1 - i) * m + 1]; }
void exact_strided_rows(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, 3) a[i * m + j] = 0; }

/* An end mark ends every array that goes with it. A search, and a mark that the code changes, are assumptions. */
void exact_sentinel(PARAMETERS) { FOR(i, 0, n) { out[i] = 0; FOR(j, 0, m) { if (x[j] < 0) break; out[i] += a[j]; } } }
void exact_late_sentinel(PARAMETERS) { FOR(j, 0, m) { b[j] = a[j]; if (x[j] == n) break; } }
void sound_moved_sentinel(PARAMETERS) { FOR(i, 0, n) FOR(j, 0, m) { if (a[j] < 0) break; a[j] -= b[j]; } }

/* Hashes wrap; a plain product doesn't. */
void exact_top_bits(PARAMETERS) { FOR(i, 0, n) b[i] = a[(unsigned)i * out[0] >> 28]; }
void exact_hashed_counter(PARAMETERS) { for (unsigned i = 0; (int)i < n; i++) b[i] = a[i * 40503u * out[0] >> 28] + x[i * out[0] % 7]; }
void bit_rows(unsigned n, unsigned m, unsigned char *bits) { for (unsigned i = 0; i < n; i++) for (unsigned j = 0; j < m; j++) bits[(i * m + j) >> 3] = 0; }

/* Rows have ranges of their own, unless data choose them. */
void cholesky(int n, double **l) { FOR(i, 0, n) FOR(j, 0, i + 1) { FOR(k, 0, j) l[i][j] -= l[i][k] * l[j][k]; l[i][j] /= l[j][j]; } }
void upper_rows(int n, double **a) { FOR(i, 0, n) FOR(j, 0, n - i) a[i][j] = 0; }
void jagged_rows(int n, const int *length, double **a) { FOR(i, 0, n) FOR(j, 0, length[i]) a[i][j] = 0; }
void missing_rows(int n, int m, double **a) { FOR(i, 0, n) if (a[i]) FOR(j, 0, m) a[i][j] = 0; }
void even_rows(int n, int m, double **a) { for (int i = 0; i < n; i += 2) FOR(j, 0, m) a[i][j] = 0; }
void rows_backwards(int n, double **a) { for (int i = n - 1; i > 0; i--) FOR(j, 0, i) a[i][j] = a[i - 1][0]; }
void chosen_ragged_rows(int n, const int *at, double **a) { FOR(i, 0, n) FOR(j, 0, i) a[at[i]][j] = 0; }
void stencil_rows(int n, int m, double **u, double **v) { FOR(i, 1, n - 1) FOR(j, 1, m - 1) v[i][j] = u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]; }
void flat_copy(size_t n, double **a) { for (size_t i = 0; i < n; i++) a[i][2] = a[i][0]; memset(a[0], 0, 24 * n); }

/* A clamp that only starts a run says nothing of where the array ends. */
static int clamp(int k, int n) { return k < 0 ? 0 : k >= n ? n - 1 : k; }
void exact_clamped_run(PARAMETERS) { if (m > 0) FOR(i, 0, n) FOR(j, clamp(i - 1, m), clamp(4 - i, m) + 1) a[j] = 0; }

/* A file needs no length, but a string does. */
#include <stdio.h>
void read_block(size_t n, float *a, FILE *file) { fread(a, sizeof *a, n, file); }
void read_word(char *word, FILE *file) { fscanf(file, "%s", word); }
