/* A loop whose turns run on every core. The calling thread takes turns too. */
#pragma once

#include <glib.h>

typedef struct Workers Workers;

/* `worker` is below workers_count, and no two turns that run at once share one. */
typedef void (*WorkerTurn)(void *context, int turn, int worker);

/* A count of 0 asks for one a core. */
Workers *workers_create(int count);
void workers_free(Workers *workers);

int workers_count(const Workers *workers);

/* Returns once turns 0 to `turns` - 1 are all done. */
void workers_run(Workers *workers, int turns, WorkerTurn turn, void *context);
