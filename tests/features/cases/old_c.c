/* flags: -std=c89 */
static double scaled(x, by) float x; { return x * by; }

sum(n, a) int n; register int *a;
{
    register i, total = 0;
    int restrict = 1;
    for (i = 0; i < n; i++) total += a[i] * restrict;       /* expect: reduction */
    for (i = 0; i < n; i++) a[i] = scaled(1.0, i);          /* expect: yes */
    for (i = 0; i < n; i++) a[i] = scaled(1.0, a[i + 1]);   /* expect: no */
    for (i = 0; i < n; i++) a[i] = undeclared(i);           /* expect: unseen_code */
    return total;
}
