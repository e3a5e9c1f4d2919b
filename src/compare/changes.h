/* The list of changes between two versions, in the order of the newer. It borrows their items. */
#pragma once

#include "compare/regions.h"
#include "compare/version.h"

typedef enum {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_RENAMED,
    CHANGE_MOVED,
    CHANGE_TRANSFERRED, /* to another parent */
    CHANGE_REORDERED,
    CHANGE_FACT,
    CHANGE_CELLS,
    CHANGE_RESIZED,
    CHANGE_SHIFTED,   /* a whole map of the same size, or one layer */
    CHANGE_ELSEWHERE, /* the changes within a tileset or an included level are listed in another
                         place */
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const Item *before, *after;  /* NULL on the side that lacks it */
    const char *field;           /* the fact's name */
    char *old_value, *new_value; /* NULL where there is none */
    Region region;
    Alignment alignment;  /* of the map or level in which it lies */
    CellPosition shift;   /* of a resize or a shift, in the unit of the area's size */
    size_t cut_count;     /* of a resize or a shift: how many tiles it put beyond the edge */
    const Item *tileset;  /* the map's own item, if the change is within a shared tileset */
    const Item *survivor; /* of a removal: its nearest ancestor in the new version, or NULL */
    bool is_derived;
} Change;

typedef struct {
    bool keeps_derived; /* even where the cause is listed */

    /* The two checkouts, or NULL. A tileset or an included level that has one name in both is
     * compared by itself, so its user only gets a CHANGE_ELSEWHERE with that name as `new_value`.
     * Otherwise the first map of a file gets a tileset's changes, and each later one a
     * CHANGE_ELSEWHERE with no value. */
    const char *old_folder, *new_folder;
} ChangeOptions;

/* A new GArray of Change, or NULL if either version is broken. */
GArray *changes_between(const Version *before, const Version *after, const ChangeOptions *options);

/* In summary.c. As in "1 map resized, 22 cells in 2 layers, 3 objects moved". The caller frees it.
 */
char *changes_summarise(const GArray *changes);

/* In derived.c. Removes the changes to derived values whose cause is among the others. */
void changes_drop_derived(GArray *changes, Pairing *pairing);

void change_release(Change *change);

/* The object or entity that a change is to, in the new version if it is there; or NULL. */
const Item *change_object(const Change *change);

static inline const Item *change_subject(const Change *change)
{
    return change->after ? change->after : change->before;
}
