#include "support/test.h"

#include <stdatomic.h>

#include "base/workers.h"

enum { MOST_TURNS = 500, MOST_WORKERS = 7 };

typedef struct {
    int workers;
    atomic_int runs[MOST_TURNS], inside[MOST_WORKERS], clashes;
} Tally;

static void count_turn(void *context, int turn, int worker)
{
    Tally *tally = context;
    if (worker >= tally->workers || atomic_fetch_add(&tally->inside[worker], 1) != 0) {
        atomic_fetch_add(&tally->clashes, 1);
        return;
    }
    g_thread_yield();
    atomic_fetch_add(&tally->runs[turn], 1);
    atomic_fetch_sub(&tally->inside[worker], 1);
}

DEFINE_TEST(each_turn_runs_once_on_a_worker_that_is_free)
{
    const int turns[] = {0, 1, 3, MOST_TURNS, 2};
    for (int count = 1; count <= MOST_WORKERS; count += 3) {
        Workers *workers = workers_create(count);
        assert_int_equal(workers_count(workers), count);
        for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
            Tally tally = {.workers = count};
            workers_run(workers, turns[i], count_turn, &tally);
            assert_int_equal(tally.clashes, 0);
            for (int turn = 0; turn < MOST_TURNS; turn++)
                assert_int_equal(tally.runs[turn], turn < turns[i]);
        }
        workers_free(workers);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_turn_runs_once_on_a_worker_that_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
