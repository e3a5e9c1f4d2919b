/* What a batch says on stderr: each fault once, a bar if that is a terminal, and a summary. Any
 * thread may report. */
#pragma once

#include "export/plan.h"

typedef struct Progress Progress;

Progress *progress_create(size_t task_count);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

void progress_task_done(Progress *progress, const Task *task);
void progress_summarise(Progress *progress, const GArray *tasks);
