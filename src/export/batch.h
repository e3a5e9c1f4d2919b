/* Draws every task, on every core. A task that fails does so alone. */
#pragma once

#include "export/progress.h"

/* Fills in what came of each task. One that an interruption kept from starting gets no faults. */
void batch_run(const RenderSettings *settings, GArray *tasks, Progress *progress);
