/* Loops whose turns run on every core. A turn may run a loop of its own, which workers join once
 * the outer loop has no turns left: so many small jobs and one huge one both keep all cores busy.
 */
#pragma once

#include <glib.h>

typedef struct Workers Workers;

/* `worker` is below workers_count. It names the thread, whose scratch space is thus the turn's own,
 * but for the time that the turn spends in workers_run. */
typedef void (*WorkerTurn)(void *context, int turn, int worker);

/* A count of 0 asks for one a core. The thread that makes them is worker 0. */
Workers *workers_create(int count);
void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)

int workers_count(const Workers *workers);

/* Turns start in order. Returns once turns 0 to `turns` - 1 are all done. */
void workers_run(Workers *workers, int turns, WorkerTurn turn, void *context);
