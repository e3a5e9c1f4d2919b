/* How the old version of a map or a level lies in the new, after a resize or a shift. What merely
 * went along with that is no change of its own. */
#pragma once

#include "compare/pairing.h"

typedef struct {
    int x, y;
} CellPosition;

typedef struct {
    const Item *before, *after; /* the map or level; both NULL for what lies in none */
    CellPosition shift;         /* in the unit of its area's size */
    Vec object_shift;           /* in pixels; zero if most objects were left where they were */
    bool leaves_objects;
} Alignment;

/* Both items must have an area. Their layers must have been paired. */
Alignment alignment_find(Pairing *pairing, const Item *before, const Item *after);

/* For one of its grids, in the new version. It is the map's own, unless the map stayed as it was
 * and that layer alone was shifted. */
Alignment alignment_of_grid(Pairing *pairing, const Alignment *alignment, const Item *grid);

bool alignment_is_resized(const Alignment *alignment);

static inline bool alignment_is_shifted(const Alignment *alignment)
{
    return alignment->shift.x != 0 || alignment->shift.y != 0;
}

/* The shift in the cells of one of its grids. */
CellPosition alignment_shift_of(const Alignment *alignment, const Item *grid);

/* The cells of that grid which lie within the new area. */
Rect alignment_bounds_of(const Alignment *alignment, const Item *grid);

/* How far a placed item moved, apart from the shift. It is zero if the item went along. */
Vec alignment_own_move(const Alignment *alignment, const Item *before, const Item *after);

/* Whether the resize or the shift accounts for the difference between two facts. */
bool alignment_explains(const Alignment *alignment, const Fact *before, const Fact *after);
