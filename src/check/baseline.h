/* A list of the faults that a team already knows of, so that only new ones fail a check. A fault is
 * known by its file, its kind and its message, but not by its line, which every edit above it
 * changes. */
#pragma once

#include "base/fault.h"

typedef struct Baseline Baseline;

Baseline *baseline_read(const char *path, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* Whether it lists the fault. Each of its lines excuses only one. */
bool baseline_take(Baseline *baseline, const Fault *fault);

/* The same for a list that no file holds, to compare two versions. The caller says which file each
 * fault is in, by a name that is the same in both. */
Baseline *baseline_create_empty(void);
void baseline_add_as(Baseline *baseline, const Fault *fault, const char *file);
bool baseline_take_as(Baseline *baseline, const Fault *fault, const char *file);

/* `faults` is a GPtrArray. It replaces no file but another baseline. */
bool baseline_write(const char *path, const GPtrArray *faults, GError **error);
