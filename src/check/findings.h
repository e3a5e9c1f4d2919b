/* The faults of many files as one list. Files are loaded on every core, but the result depends only
 * on the order of the paths. Each fault is listed once, grouped by file and sorted by line. */
#pragma once

#include "check/checks.h"

typedef struct {
    GPtrArray *faults; /* of const Fault */
    size_t files, errors, warnings, ignored;
    size_t known;           /* to the baseline */
    GPtrArray *fault_lists; /* of Faults, which own the above */
} Findings;

/* `earlier` holds faults found before any file was loaded. They are listed last. */
Findings *findings_gather(const CheckSettings *settings, const GPtrArray *paths,
                          const Faults *earlier);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)
