/* Draws every task, on every core. A task that fails does so alone. */
#pragma once

#include "cmd/render/progress.h"

/* Fills in what came of each task. One that an interruption kept from starting gets no faults. */
void batch_run(const Settings *settings, GArray *tasks, Progress *progress);
