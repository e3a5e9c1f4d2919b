#include "base/workers.h"

#include <stdbool.h>

#include "base/system.h"

enum { MOST_BY_DEFAULT = 64 };

typedef struct {
    WorkerTask task;
    void *context;
    int count, started, finished;
    int depth;
} Loop;

typedef struct {
    Workers *workers;
    GThread *thread;
    int depth; /* how many loops it is inside */
} Worker;

struct Workers {
    int count;
    Worker *all;
    GMutex mutex;
    GCond changed;
    GPtrArray *loops; /* the oldest first */
    bool is_ending;
};

static Loop *find_work(const Workers *workers, Loop *own)
{
    if (own && own->started < own->count)
        return own;
    /* A worker that waits for its own loop helps only with nested loops at least as deep. An outer
     * task could keep it busy long after its own loop is done. */
    for (guint i = 0; i < workers->loops->len; i++) {
        Loop *loop = workers->loops->pdata[i];
        if (loop->started < loop->count && (!own || loop->depth >= MAX(1, own->depth)))
            return loop;
    }
    return NULL;
}

/* Runs tasks until `own` is done or, if that is NULL, until the workers are freed. The mutex is
 * held except while a task runs. */
static void work(Worker *worker, Loop *own)
{
    Workers *workers = worker->workers;
    while (own ? own->finished < own->count : !workers->is_ending) {
        Loop *loop = find_work(workers, own);
        if (!loop) {
            g_cond_wait(&workers->changed, &workers->mutex);
            continue;
        }
        int index = loop->started++;
        int depth = worker->depth;
        worker->depth = loop->depth + 1;
        g_mutex_unlock(&workers->mutex);
        loop->task(loop->context, index, (int)(worker - workers->all));
        g_mutex_lock(&workers->mutex);
        worker->depth = depth;
        if (++loop->finished == loop->count && loop != own)
            g_cond_broadcast(&workers->changed);
    }
}

static void *run_thread(void *data)
{
    Worker *worker = data;
    g_mutex_lock(&worker->workers->mutex);
    work(worker, NULL);
    g_mutex_unlock(&worker->workers->mutex);
    return NULL;
}

Workers *workers_create(int count)
{
    Workers *workers = g_new0(Workers, 1);
    workers->count = count > 0 ? count : MIN(system_core_count(), MOST_BY_DEFAULT);
    workers->all = g_new0(Worker, (size_t)workers->count);
    workers->loops = g_ptr_array_new();
    g_mutex_init(&workers->mutex);
    g_cond_init(&workers->changed);
    for (int i = 0; i < workers->count; i++) {
        workers->all[i].workers = workers;
        if (i > 0)
            workers->all[i].thread = g_thread_new("worker", run_thread, &workers->all[i]);
    }
    return workers;
}

void workers_free(Workers *workers)
{
    g_mutex_lock(&workers->mutex);
    g_assert(workers->loops->len == 0);
    workers->is_ending = true;
    g_cond_broadcast(&workers->changed);
    g_mutex_unlock(&workers->mutex);
    for (int i = 1; i < workers->count; i++)
        g_thread_join(workers->all[i].thread);
    g_mutex_clear(&workers->mutex);
    g_cond_clear(&workers->changed);
    g_ptr_array_unref(workers->loops);
    g_free(workers->all);
    g_free(workers);
}

int workers_count(const Workers *workers)
{
    return workers->count;
}

void workers_run(Workers *workers, int count, WorkerTask task, void *context)
{
    Worker *worker = workers->all;
    for (int i = 1; i < workers->count; i++)
        if (workers->all[i].thread == g_thread_self())
            worker = &workers->all[i];
    Loop loop = {task, context, count, .depth = worker->depth};

    g_mutex_lock(&workers->mutex);
    g_ptr_array_add(workers->loops, &loop);
    if (count > 1)
        g_cond_broadcast(&workers->changed);
    work(worker, &loop);
    g_ptr_array_remove(workers->loops, &loop);
    g_mutex_unlock(&workers->mutex);
}
