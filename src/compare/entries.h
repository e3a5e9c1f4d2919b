/* Changes in sentences, for a terminal or a page. What the designer did in one go is one entry: a
 * new object with its properties, many strokes on one layer, or one edit to many things. The texts
 * are not yet safe for either medium. */
#pragma once

#include "compare/changes.h"

/* Its parts are told in this order, with an arrow between `old` and `new` if it has both. All but
 * the first may be NULL. */
typedef struct {
    char *lead, *old, *new, *tail;
} Phrase;

typedef struct {
    ChangeKind kind;
    char *subject;      /* as in: layer "things" > object "lever" #2 */
    Phrase phrase;      /* as in: moved: 2,1 -> 6,1 */
    GArray *details;    /* of Phrase: further lines */
    const Item *item;   /* the first of those that it is about */
    GPtrArray *changes; /* the const Changes that it tells of */
} Entry;

/* A new GArray of Entry for `count` changes. With `lists_all`, each change has its own. */
GArray *entries_create(const Change *changes, guint count, bool lists_all);

/* What a kind of change is called, in text and in JSON. */
const char *change_verb(ChangeKind kind);
