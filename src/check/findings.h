/* The faults of many files as one list. Files are loaded on every core, but the result depends only
 * on the order of the paths. Each fault is listed once, grouped by file and sorted by line. */
#pragma once

#include "check/baseline.h"
#include "check/level_batch.h"
#include "document/team_schema.h"

typedef struct {
    Root root;
    char **operands; /* as the user gave them; the folders among them are projects. May be NULL. */
    const TeamSchema *schema; /* or NULL */
    bool ignores[FAULT_KIND_COUNT];
    GPtrArray *ignored_rules; /* of their interned names; may be NULL */
    Baseline *baseline;       /* or NULL */
    bool hides_warnings;      /* which are still counted */
    int threads;              /* 0 for one per core */
} CheckSettings;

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

/* The same checks, with each file's faults and links kept apart, and none of them left out. */
LevelBatch findings_check_files(const CheckSettings *settings, const GPtrArray *paths);
