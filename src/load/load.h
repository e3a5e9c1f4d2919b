/* A file into a scene, with every fault found on the way. Loading goes on past a fault and shows
 * what it can: only a level whose own structure cannot be read gives no scene. */
#pragma once

#include "asset/cache.h"
#include "scene/scene.h"

typedef struct Additions Additions;
struct Element;

typedef struct {
    Scene *scene; /* NULL if there is nothing to show */
    Faults *faults;
    uint64_t hash;        /* of every file that went into it */
    Additions *additions; /* a driver's; see driver/additions.h */

    /* Sets of interned paths. A missing file is in neither. */
    GHashTable *read, *unreadable;
    bool is_unsettled; /* a file was being written, so this load should be thrown away */

    /* Only when checking: each Document that was read, lent until the cache's next round. */
    GPtrArray *documents;
} Load;

/* Each starts a new round of the cache. */
Load *load_level(AssetCache *assets, const char *path);

/* Of a world or an LDtk project, only the map or the level of that name, unless it is NULL. */
Load *load_named_level(AssetCache *assets, const char *path, const char *level);

/* The same, and puts a walker in an editor's level if `walk` asks for one. */
Load *load_for_walking(AssetCache *assets, const char *path, const char *level, const Walk *walk);

/* A scene that no file holds. The schema must have been applied. */
Load *load_given(AssetCache *assets, const struct Element *scene);

/* Also takes a tileset or a template, which gives faults but no scene, and audits what it reads. */
Load *load_for_checking(AssetCache *assets, const char *path);

/* An empty one, for a Loader to fill. */
Load *load_create(void);
void load_free(Load *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, load_free)
