/* The words by which a scene refers to things. A Name is interned: two are equal if their pointers
 * are, in any scene. */
#pragma once

#include "base/input.h"

typedef const char *Name;

/* These mean something without being declared. */
extern const char NAME_SELF[], NAME_OTHER[], NAME_POINTER[], NAME_SOLID[];

/* The animations that a sprite that walks chooses by itself. */
extern const char NAME_IDLE[], NAME_WALK[], NAME_JUMP[], NAME_CLIMB[];

/* What the walker finds in a level. */
extern const char NAME_WALK_WALL[], NAME_WALK_PLATFORM[], NAME_WALK_LADDER[], NAME_WALK_AREA[],
    NAME_WALK_NEIGHBOUR[], NAME_WALK_HAZARD[], NAME_WALK_PICKUP[];

/* Whether rules give it a meaning of their own, so that no node may have it. */
static inline bool name_is_reserved(Name name)
{
    return name == NAME_SELF || name == NAME_OTHER || name == NAME_POINTER;
}

/* NULL and "" give NULL. It is never freed. */
Name name_intern(const char *text);

/* The same, but reference-counted, for names such as a driver's ids that would pile up. */
Name name_hold(const char *text);
void name_release(Name name);

/* NULL unless the name is interned or held now. */
Name name_find(const char *text);

/* A list of names ends with NULL, and NULL is an empty one. A node answers to its id, its template
 * and its tags, and a list stands for every node that answers to any name in it. */
static inline bool names_contain(const Name *names, Name name)
{
    for (; names && *names; names++)
        if (*names == name)
            return true;
    return false;
}

/* Keys, any of which will do. It ends with KEY_NONE, and NULL is an empty one. */
typedef const Key *Binding;
