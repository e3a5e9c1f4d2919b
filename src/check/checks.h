/* Runs every check on many files, on every core. Each check is called from one of three functions
 * in checks.c, by what it needs to see:
 *
 *   check_loaded_level     one level's files and its scene
 *   check_with_settings    an editor's level, and the elements of diorama.xml that apply to it
 *   check_across_levels    what the first two have kept of every file, in its BatchFile */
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

/* Each file's faults and links are kept apart, and no fault is left out; see findings.h. */
LevelBatch checks_run(const CheckSettings *settings, const GPtrArray *paths);
