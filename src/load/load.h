/* A file into a scene, with every fault found on the way. Loading goes on past a fault and shows
 * what it can: only a level whose own structure cannot be read gives no scene. */
#pragma once

#include "asset/cache.h"
#include "document/document.h"
#include "load/symbols.h"

struct Loader;

/* Draws a map whole, for another that names it as an image. NULL after an error. */
typedef Image *(*MapDrawer)(const Scene *scene, GError **error);

/* Fallback folders for the images and fonts that one file names. */
typedef struct {
    const char *file; /* interned */
    const char *images, *fonts;
} SearchPath;

typedef struct {
    const char *path;
    const struct Element *root; /* a scene that no file holds, with its schema applied; or NULL */
    const char *level;          /* which level of a world or an LDtk project; NULL for all */
    const Walk *walk; /* the walker that game_load is to put in an editor's level, unless NULL */

    MapDrawer draw_map; /* NULL if the scene will not be drawn */
    SearchPath search;  /* all NULL for none */
    MapChoice map;

    /* The names in the game's other levels, which shared rules may use; or NULL. */
    const Symbols *elsewhere;

    /* Called when an editor's level has been read by itself, so that it can be added to. May be
     * NULL. */
    void (*prepare)(struct Loader *loader, void *context);
    void *context;

    /* Fills Load.documents. It also accepts a tileset or a template, for its faults alone. */
    bool is_checking;

    /* A Tiled map's objects overlap as in tmxrasterizer, by the y in the file. The editor goes by
     * the y on screen, which differs on an isometric or an oblique map. */
    bool sorts_as_rasterizer;
} LoadOptions;

typedef struct {
    Attribute attribute; /* its texts are interned */
    const char *path;    /* of the file that was read for it, interned */
} FileReference;

typedef struct {
    Scene *scene; /* NULL if there is nothing to show */
    Faults *faults;
    uint64_t hash; /* of every file that went into it */

    /* Sets of interned paths. A missing file is in neither. */
    GHashTable *read, *unreadable;
    bool overlapped_a_save; /* a file was being written, so this load should be thrown away */
    bool lacks_ldtk_level;  /* an external level is missing, as while LDtk saves a project */

    /* Only of a scene: its names, and a file of shared rules that names something it lacks, or
     * NULL. */
    Symbols *symbols;
    const char *lacking_file;

    /* Only when checking: each Document that was read, lent until the cache's next round. */
    GPtrArray *documents;
    GArray *references; /* only when checking: a FileReference each time that one was followed */
} Load;

/* Never NULL: a level that cannot be shown has faults and no scene. What the cache lent before is
 * no longer valid, since this begins a new round of it. */
Load *load_level(AssetCache *assets, const LoadOptions *options);

/* An empty one, for a Loader to fill. */
Load *load_create(void);
void load_free(Load *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, load_free)
