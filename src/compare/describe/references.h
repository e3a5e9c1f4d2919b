/* The tilesets, templates and levels that a description followed. Git hands over an old file
 * without those that it named, so where two versions differ in a reference and one of the two
 * cannot be read, the other's file stands in for it. */
#pragma once

#include "compare/item.h"
#include "document/document.h"

typedef struct References References;

References *references_create(void);
void references_free(References *references);

/* `told` is its path from the outermost file, and `noun` what it should lead to. */
void references_note(References *references, const Attribute *reference, const char *noun,
                     const char *told, bool is_lost);

/* What to follow in its place, which is mostly itself. */
const Attribute *references_resolve(const References *references, const Attribute *reference);

/* Chooses the stand-ins. Each list then borrows from the other. */
void references_match(References *before, References *after);
bool references_have_stand_ins(const References *references);

/* Gives the tree an item for each matched reference, so that it is told once. */
void references_add_matched(const References *references, Item *root);
