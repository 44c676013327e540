/* One of each construct that the IR has. */
#include <stddef.h>

struct particle { double x, v; unsigned alive : 1; };
enum { STEPS = 3 };
static float gain = 0.5f;

/* gpuworth: n=1000 */
void move(int n, struct particle *restrict p, float grid[restrict n][n + 1]) {
    size_t moved = 0;
    int pair[2] = {1, STEPS};
    for (int i = 0; i < n; i++) {
        if (!p[i].alive)
            continue;
        p[i].x += gain * -p->v;
        grid[i][pair[0]] = moved++ ? sizeof *p : (char)i;
    }
    while (n-- > 0 && *grid[n])
        switch (n % 4) {
        case 1 ... 2: break;
        default: goto done;
        }
    do
        move(n >> 1, &p[1], NULL);
    while (({ int left = n; left ?: "none"[0]; }));
    for (;;)
        __asm__("nop");
done:
    return;
}

void damaged(float *a) {
    for (int i = 0; i < MISSING; i++)
        a[i] = 0;
}
