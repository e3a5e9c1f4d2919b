/* What the new version of a level or a folder has broken: the faults that `check` finds in it and
 * not in the old, and the goals that the walker could get to and now cannot. */
#pragma once

#include "compare/folders.h"

typedef enum {
    REGRESSION_FAULT,
    REGRESSION_DOOR,
    REGRESSION_GOAL,
    REGRESSION_KINDS
} RegressionKind;

typedef struct {
    RegressionKind kind;
    Severity severity;
    Place place; /* its file is relative to the new folder */
    char *message, *label;
} Regression;

typedef struct Regressions Regressions;

/* Each checks both sides. In folders it checks every file, since a change can break another. */
Regressions *regressions_of_files(const Version *before, const Version *after);
Regressions *regressions_of_folders(const FolderDiff *diff);
void regressions_free(Regressions *regressions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Regressions, regressions_free)

/* Searches both versions of a level from its start, without following doors to other files. */
void regressions_add_goals(Regressions *regressions, const Version *before, const Version *after);

/* Of Regression. */
const GArray *regressions_list(const Regressions *regressions);
