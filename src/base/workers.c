#include "base/workers.h"

#include <stdatomic.h>

enum { MOST_WORKERS = 32 };

struct Workers {
    int count;
    GThreadPool *helpers;
    GAsyncQueue *finished;

    WorkerTurn turn;
    void *context;
    int turns;
    atomic_int next_turn, next_worker;
};

static void take_turns(Workers *workers)
{
    int worker = atomic_fetch_add(&workers->next_worker, 1);
    for (int turn; (turn = atomic_fetch_add(&workers->next_turn, 1)) < workers->turns;)
        workers->turn(workers->context, turn, worker);
}

static void help(void *data, G_GNUC_UNUSED void *unused)
{
    Workers *workers = data;
    take_turns(workers);
    g_async_queue_push(workers->finished, workers);
}

Workers *workers_create(int count)
{
    Workers *workers = g_new0(Workers, 1);
    workers->count = count > 0 ? count : MIN((int)g_get_num_processors(), MOST_WORKERS);
    workers->helpers = g_thread_pool_new(help, NULL, workers->count - 1, TRUE, NULL);
    workers->finished = g_async_queue_new();
    return workers;
}

void workers_free(Workers *workers)
{
    g_thread_pool_free(workers->helpers, FALSE, TRUE);
    g_async_queue_unref(workers->finished);
    g_free(workers);
}

int workers_count(const Workers *workers)
{
    return workers->count;
}

void workers_run(Workers *workers, int turns, WorkerTurn turn, void *context)
{
    workers->turn = turn;
    workers->context = context;
    workers->turns = turns;
    atomic_store(&workers->next_turn, 0);
    atomic_store(&workers->next_worker, 0);

    int helpers = MIN(workers->count, turns) - 1;
    for (int i = 0; i < helpers; i++)
        g_thread_pool_push(workers->helpers, workers, NULL);
    take_turns(workers);
    for (int i = 0; i < helpers; i++)
        g_async_queue_pop(workers->finished);
}
