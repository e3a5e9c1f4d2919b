/* Merges two people's edits of one level. It never loses an edit and never invents one: where it is
 * not sure, it reports a conflict. merger.h says how. */
#pragma once

#include "base/fault.h"
#include "base/root.h"

/* The merge's own result is a fourth version, so that it can be read like the others. */
typedef enum { SIDE_BASE, SIDE_OURS, SIDE_THEIRS, SIDE_RESULT } Side;

enum { SIDES = SIDE_RESULT };

const char *side_in_words(Side side);

typedef struct {
    GBytes *contents[SIDES];  /* the base is empty if both sides added the file */
    const char *names[SIDES]; /* for messages */
    const char *path;         /* where the level belongs */
    Side preferred;           /* whose value the result has where the sides disagree */
    bool settles_conflicts;   /* that value is final, so it is not marked in the result */
    Root root;                /* tilesets are read from here only to count their tiles */
} MergeRequest;

typedef struct {
    int line;            /* in the result */
    char *subject;       /* as in: layer "things" > object "lever" #2 > position */
    char *values[SIDES]; /* what each version has there */
    char *advice;        /* why it is a conflict, where the values do not show that; or NULL */
    bool is_settled;     /* the preferred side has decided it */
} Conflict;

typedef struct {
    GBytes *content;
    GPtrArray *conflicts; /* of Conflict, in the order of the result */
    GPtrArray *notes;     /* of sentences about ids that had to change */
    bool has_markers;     /* the result has a layer that shows the conflicts */
} Merged;

/* NULL after adding an error to `faults`, which must hold none yet. */
Merged *merge_files(const MergeRequest *request, Faults *faults);
void merged_free(Merged *merged);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Merged, merged_free)

/* Whether somebody must still look at it. */
bool merged_has_open_conflicts(const Merged *merged);

/* The conflicts and notes for a terminal, a line or more for each. The caller frees it. */
char *merged_in_words(const Merged *merged, const char *path);
