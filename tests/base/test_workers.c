#include "base/workers.h"
#include "tests/base/scratch.h"

#include <signal.h>

enum { LONG_ANSWER_BYTES = 1 << 20 };

/* `context` has a letter for each task, which says what it does. */
static void act(size_t index, StrBuf *out, void *context) {
    const char action = ((const char *)context)[index];
    if (action == 'k')
        raise(SIGKILL);
    if (action == 'x')
        _exit(0);
    if (action == 'h')
        pause();
    if (action != '0')
        strbuf_printf(out, "%*zu", action == 'l' ? LONG_ANSWER_BYTES : 0, index);
}

static const TaskResult *run_actions(Scratch *scratch, const char *actions, size_t workers,
                                     unsigned timeout_s) {
    const Tasks tasks = {act, arena_strdup(&scratch->arena, actions), strlen(actions), workers, timeout_s};
    return workers_run(&scratch->arena, &tasks, &(Progress){0});
}

static void assert_answered(Scratch *scratch, const TaskResult *results, size_t index) {
    assert_null(results[index].failure);
    assert_string_equal(results[index].output.data, arena_printf(&scratch->arena, "%zu", index));
}

static void answers_come_in_order_with_any_number_of_workers(void **state) {
    for (size_t workers = 1; workers <= 9; workers += 4) {
        const TaskResult *results = run_actions(*state, "l0.....", workers, 600);
        assert_int_equal(results[0].output.length, LONG_ANSWER_BYTES);
        assert_int_equal(results[0].output.data[LONG_ANSWER_BYTES - 1], '0');
        assert_null(results[1].failure);
        assert_int_equal(results[1].output.length, 0);
        for (size_t i = 2; i < 7; i++)
            assert_answered(*state, results, i);
    }
}

static void a_crash_costs_one_task(void **state) {
    for (size_t workers = 1; workers <= 2; workers++) {
        const TaskResult *results = run_actions(*state, ".k.x.", workers, 600);
        assert_contains(results[1].failure, "crashed (Killed)");
        assert_contains(results[3].failure, "ended early");
        for (size_t i = 0; i < 5; i += 2)
            assert_answered(*state, results, i);
    }
}

static void a_hang_costs_one_task(void **state) {
    const TaskResult *results = run_actions(*state, "h.", 1, 1);
    assert_contains(results[0].failure, "longer than the limit of 1 s");
    assert_answered(*state, results, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(answers_come_in_order_with_any_number_of_workers),
        SCRATCH_TEST(a_crash_costs_one_task),
        SCRATCH_TEST(a_hang_costs_one_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
