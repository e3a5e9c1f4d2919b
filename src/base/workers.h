/* Parallel loops: each iteration is a task, and tasks run on every core. A task may run a loop of
 * its own, which other workers join once the outer loop has no tasks left to start. So many small
 * jobs and one huge job both keep all cores busy. */
#pragma once

#include <glib.h>

typedef struct Workers Workers;

/* `worker` numbers the thread, from 0 to below workers_count, so a task can use scratch space kept
 * for each worker. While the task is inside workers_run, other tasks may use that space. */
typedef void (*WorkerTask)(void *context, int index, int worker);

/* A count of 0 gives one worker for each core. The calling thread is worker 0. */
Workers *workers_create(int count);
void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)

int workers_count(const Workers *workers);

/* Runs tasks 0 to `count` - 1, starting them in order, and returns once all are done. */
void workers_run(Workers *workers, int count, WorkerTask task, void *context);
