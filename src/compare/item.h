/* What a file means, as a tree of items, each with named values called facts. A scene keeps only
 * what is drawn and played; an item tree keeps everything but the file's spelling, so that two
 * files can be compared. The root frees its descendants and all their text. */
#pragma once

#include "base/fault.h"
#include "scene/tile_grid.h"

typedef struct Item Item;

/* What a fact measures, if resizing its level changes it. */
typedef enum { AXIS_NONE, AXIS_X, AXIS_Y, AXIS_SIZE } Axis;

typedef struct {
    const char *name, *value;
    const char *label;    /* the name that the editor shows for the value, or NULL */
    const Item *tileset;  /* if the value is one of its tiles */
    const char *file;     /* if the value is a path: where it really leads */
    const char *checksum; /* of that file; NULL if not read, and `file` itself if unreadable */
    int unit;             /* of AXIS_X and AXIS_Y: how many pixels of shift add 1 to the value */
    Axis axis : 3;
    bool is_default : 1;
    bool is_derived : 1;  /* the editor works it out from other values */
    bool is_real : 1;     /* the value is fractional numbers, with commas or spaces between */
    bool is_rounded : 1;  /* and its file may have had them rounded to six digits */
    bool is_optional : 1; /* it is compared only if both versions have it */
} Fact;

/* Facts take most of a tree's memory, and a GArray could not give back its spare room. */
typedef struct {
    Fact *data;
    guint len, room;
} FactList;

typedef enum {
    ITEM_ORDERED = 1,       /* its place among its ordered siblings matters */
    ITEM_SCOPE = 2,         /* the ids of its descendants are unique only within it */
    ITEM_ID_MATTERS = 4,    /* two items with different ids are never paired */
    ITEM_RENAMABLE = 8,     /* it may be paired by content alone */
    ITEM_BULKY = 16,        /* when it is added or removed, its descendants are not listed */
    ITEM_PLACED = 32,       /* its facts x and y are its position */
    ITEM_OPTIONAL = 64,     /* it counts only if the other tree has it too */
    ITEM_LEVEL = 128,       /* a root that can be drawn */
    ITEM_DETAIL = 256,      /* like a property, it only says more about its parent */
    ITEM_DERIVED = 512,     /* the editor works it out, with its descendants, from other values */
    ITEM_DEFINITION = 1024, /* other items name its id as their `definition` */
    ITEM_COMMON = 2048,     /* anything that is derived may depend on it */
    ITEM_SHARED = 4096,     /* a root that stands for the tilesets whose `shared` it is */
} ItemTrait;

/* The area of a Tiled map or an LDtk level. */
typedef struct {
    Size size;        /* as the file states it */
    bool is_in_cells; /* or else in pixels, and then each grid has its `cell_side` */
    bool is_infinite;
    Vec step; /* if it is in cells: how far objects go when the cells shift by one */
} Area;

struct Item {
    const char *kind, *name, *id; /* the last two may be NULL */
    unsigned traits;
    Place place;
    FactList facts; /* with no name twice once the tree is finished */
    Item *parent;
    GPtrArray *children;
    GStringChunk *strings; /* the root's */

    const char *source;     /* the interned path of the included level that it holds, or NULL */
    const char *definition; /* the id of the definition of which it is an instance, or NULL */
    Area *area;             /* NULL unless it is a map or a level */

    /* A tileset's file, described once for all its maps; or NULL. The item has the same name and
     * facts, but no children of its own. */
    const Item *shared;

    TileGrid *grid;    /* of indexes into `palette`; NULL if it has no cells */
    FactList palette;  /* the first stands for no tile */
    size_t cell_count; /* of the cells that hold a tile, once the tree is finished */
    int cell_side;     /* in pixels, where no map's projection places the cells */

    /* Equal for items with the same content, whatever their own names. It only guides pairing. */
    uint64_t digest;
    uint64_t unplaced_digest; /* the same, whatever their positions too */
};

/* A new last child of `parent`, or a root if that is NULL. An empty name is none. */
Item *item_create(Item *parent, const char *kind, const char *name, unsigned traits, Place place);
void item_free(Item *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Item, item_free)

/* A copy that lasts as long as the tree. NULL gives NULL. */
const char *item_string(Item *item, const char *text);

/* If a name is added twice, the first counts. The pointer is valid until the next addition. */
Fact *item_add_fact(Item *item, const char *name, const char *value);

/* The same for a fact whose texts outlast the tree, so that they need no copies. */
Fact *item_add_lasting_fact(Item *item, Fact fact);

/* NULL if it has none of that name. */
Fact *item_find_fact(const Item *item, const char *name);

/* Its facts x and y. One that is absent or no number counts as 0. */
Vec item_position(const Item *item);

/* Whether the values are spelt alike, or one is the other as Tiled rounds it. */
bool facts_have_one_value(const Fact *a, const Fact *b);

/* The first gives it an empty grid. The second adds a tile to its palette, and returns the value
 * that stands for that tile in the grid. `tile` must last as long as the tree. */
void item_add_grid(Item *item);
Cell item_add_tile(Item *item, const Item *tileset, const char *tile);

/* Sorts the facts by name and works out the digests, all the way down. */
void item_finish(Item *item);

/* For sorting arrays of uint64_t, such as digests. */
int compare_uint64(const void *first, const void *second);

/* The item that holds its children. */
static inline const Item *item_content(const Item *item)
{
    return item->shared ? item->shared : item;
}

static inline Item *item_child(const Item *item, size_t index)
{
    return item->children->pdata[index];
}

static inline Fact *item_fact(const Item *item, size_t index)
{
    return &item->facts.data[index];
}
