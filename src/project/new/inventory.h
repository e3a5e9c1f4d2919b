/* Every file that a game reads, and the references that lead to them. They are found by loading
 * each level that the game can go to. Paths are absolute and interned, with no link followed. */
#pragma once

#include "base/root.h"
#include "document/document.h"

typedef struct {
    Place place;        /* of the attribute, or of the object that a door's formula reads */
    const char *text;   /* the path as written, with any formula worked out */
    const char *base;   /* the file that it is relative to */
    const char *tried;  /* a file beside which it is looked for first, or NULL */
    const char *target; /* the file that it leads to */

    /* Its `value` is NULL if the path cannot be rewritten. If it has a formula, only the folders
     * before that can. */
    Attribute attribute;
    bool has_formula;
} FileUse;

typedef struct {
    const char *scene, *map;
} SceneWithMap;

typedef struct {
    const char *scene; /* the one that the game starts with */

    /* Sets of paths. The others are parts of the first. */
    GHashTable *files;
    GHashTable *only_named;  /* by a property; the game does not read them */
    GHashTable *tiled_files; /* which take their classes from the nearest Tiled project */

    GArray *uses;
    GArray *game_ids;    /* the Attribute of each scene that has one */
    GArray *first_maps;  /* a SceneWithMap for each level */
    Place map_name_user; /* a formula that calls map(); its file is NULL if there is none */
} Inventory;

/* Fails if a level has an error, or needs a file outside the root. A shipped game shares its folder
 * with other games, whose levels are left out. */
Inventory *inventory_take(const char *scene, Root root, bool is_shipped, GError **error);
void inventory_free(Inventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/* The path that a file means by `written`, interned. */
const char *interned_beside(const char *file, const char *written);
