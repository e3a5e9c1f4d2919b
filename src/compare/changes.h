/* The list of changes between two versions, in the order of the newer. It borrows their items. */
#pragma once

#include "compare/regions.h"
#include "compare/version.h"

typedef enum {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_RENAMED,
    CHANGE_MOVED,
    CHANGE_TRANSFERRED, /* to another parent */
    CHANGE_REORDERED,
    CHANGE_FACT,
    CHANGE_CELLS,
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const Item *before, *after;  /* NULL on the side that lacks it */
    const char *field;           /* the fact's name */
    char *old_value, *new_value; /* NULL where there is none */
    Region region;
} Change;

/* A new GArray of Change, or NULL if either version is broken. */
GArray *changes_between(const Version *before, const Version *after);

static inline const Item *change_subject(const Change *change)
{
    return change->after ? change->after : change->before;
}
