/* The quick integer test against a search of every point in a box. */
#include "features/deps/linear.h"
#include "tests/unit.h"

#include <stdbool.h>

enum { VARIABLES = 3, WIDTH = VARIABLES + 1, RADIUS = 4, SIDE = 2 * RADIUS + 1, SYSTEMS = 20000 };

static int64_t draw(uint32_t *seed, int low, int high) {
    *seed = *seed * 1664525U + 1013904223U;
    return low + (int64_t)((*seed >> 16) % (uint32_t)(high - low + 1));
}

static LinearSystem random_system(uint32_t *seed, int64_t *cells) {
    LinearSystem system = {cells, WIDTH, 0, (size_t)draw(seed, 0, 2)};
    system.rows = system.equalities + (size_t)draw(seed, 0, 4);
    const int largest = (int)draw(seed, 1, 6);
    for (size_t i = 0; i < system.rows * WIDTH; i++)
        cells[i] = i % WIDTH ? draw(seed, -largest, largest) : draw(seed, -9, 9);
    for (size_t side = 0; side < 2 * (size_t)VARIABLES; side++) {
        int64_t *row = memset(cells + system.rows++ * WIDTH, 0, WIDTH * sizeof *cells);
        row[0] = RADIUS;
        row[1 + side / 2] = side % 2 ? 1 : -1;
    }
    return system;
}

static bool has_point(const LinearSystem *system) {
    for (int point = 0; point < SIDE * SIDE * SIDE; point++) {
        bool holds = true;
        for (size_t i = 0; holds && i < system->rows; i++) {
            int64_t sum = system->cells[i * WIDTH];
            for (size_t k = 1, rest = (size_t)point; k < WIDTH; k++, rest /= SIDE)
                sum += system->cells[i * WIDTH + k] * ((int64_t)(rest % SIDE) - RADIUS);
            holds = i < system->equalities ? sum == 0 : sum >= 0;
        }
        if (holds)
            return true;
    }
    return false;
}

static void every_definite_answer_is_right(void **state) {
    (void)state;
    int64_t cells[LINEAR_MAX_ROWS * WIDTH];
    int answers[SOLVED_SOME + 1] = {0};
    uint32_t seed = 1;
    for (int i = 0; i < SYSTEMS; i++) {
        const LinearSystem system = random_system(&seed, cells);
        const Solutions truth = has_point(&system) ? SOLVED_SOME : SOLVED_NONE, found = linear_solve(system);
        if (found != SOLVED_MAYBE)
            assert_int_equal(found, truth);
        answers[found]++;
    }
    assert_true(answers[SOLVED_NONE] > SYSTEMS / 5 && answers[SOLVED_SOME] > SYSTEMS / 5);
}

static void overflow_gives_no_answer(void **state) {
    (void)state;
    const int64_t huge = INT64_C(1) << 62;
    int64_t cells[LINEAR_MAX_ROWS * 3] = {huge, 3, -huge - 1, huge, -5, huge - 1};
    assert_int_equal(linear_solve((LinearSystem){cells, 3, 2, 0}), SOLVED_MAYBE);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_definite_answer_is_right),
                                       cmocka_unit_test(overflow_gives_no_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
