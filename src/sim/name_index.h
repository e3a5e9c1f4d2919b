/* The nodes in play that answer to each name. Tidying it costs what has changed since the last
 * time, so that a spawn among many named nodes is cheap. */
#pragma once

#include "scene/node.h"

typedef struct NameIndex NameIndex;

NameIndex *name_index_create(void);
void name_index_free(NameIndex *index);
void name_index_clear(NameIndex *index);

/* NULL if there are none. Until it is tidied, new nodes come last and removed ones remain. */
const GPtrArray *name_index_find(const NameIndex *index, Name name);

void name_index_add(NameIndex *index, Name name, Node *node);
void name_index_forget(NameIndex *index, Name name);

/* Call when a node that answered to the name is removed or renamed. */
void name_index_note_loss(NameIndex *index, Name name);

/* Tidying has two steps: the first before removed nodes are freed, and the second once the others
 * have their slots, by which it sorts them. */
void name_index_drop_lost(NameIndex *index);
void name_index_sort(NameIndex *index);
