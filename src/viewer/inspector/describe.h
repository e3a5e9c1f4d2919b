/* What there is to say of a pick, in the editor's terms: positions are those that its file would
 * hold, and tile ids count from 0 in their tileset. All the words are safe to show. */
#pragma once

#include "viewer/inspector/pick.h"

typedef struct {
    char *name, *value;
    bool is_property; /* or a variable; they follow the other facts */
    char *whole;      /* "name: value", neither escaped nor cut short */
} CardRow;

typedef struct {
    char *title;
    GArray *facts;
} Description;

/* The pick must have a node. */
Description *describe_pick(const Pick *pick);

/* For the clipboard: the title, and each fact whole on a line. The caller frees it. */
char *description_as_text(const Description *description);

void description_free(Description *description);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)
