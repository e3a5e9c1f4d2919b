/* Where each file of a game goes in a new project, and which references must change for that. The
 * scene becomes PROJECT_SCENE at the top. A few arrangements of the other files are tried, from the
 * flattest to one that keeps them all as they lie, until every path works. */
#pragma once

#include "project/new/inventory.h"

typedef struct {
    const char *source;
    GArray *changes; /* as splice_attributes takes them */
} Copy;

/* A sorted map from each interned path in the project to its Copy. The scene has a second copy
 * under its old name if a path that cannot be rewritten leads to it. */
GTree *arrange_project(const Inventory *inventory, GError **error);
