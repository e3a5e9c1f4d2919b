/* What a batch says on stderr: each fault once, a bar if that is a terminal, and a summary. Any
 * thread may report. */
#pragma once

#include "export/batch.h"

typedef struct Progress Progress;

Progress *progress_start(size_t task_count);
void progress_task_done(Progress *progress, const Task *task);

/* Prints the summary, and frees it. */
void progress_finish(Progress *progress, const GArray *tasks);
