/* Points half a tile apart, and at which of them a body of one size is clear of the walls. A point
 * is tested when it is first asked about, and again after a wall near it has changed. */
#pragma once

#include "sim/world.h"

typedef struct {
    Vec origin, spacing; /* point 0,0 and the distance to the next, in the scene's pixels */
    Rect points;
    Vec half;          /* of the body */
    const Name *walls; /* a lattice has its own copy */
} LatticeKey;

typedef enum { POINT_UNTESTED, POINT_FREE, POINT_BLOCKED } PointState;

typedef struct {
    LatticeKey key;
    uint8_t *states; /* a PointState for each */

    /* The walls as they were at tick `followed_at`. */
    uint64_t followed_at;
    GArray *nodes, *layers;
} Lattice;

/* The lattice covers the playing area, or as much of it as lies within about 100 tiles of `middle`.
 */
LatticeKey lattice_key(Sim *sim, const Shape *body, const Name *walls, Vec middle);
bool lattice_keys_equal(const LatticeKey *a, const LatticeKey *b);

Lattice *lattice_create(const LatticeKey *key);
Lattice *lattice_ref(Lattice *lattice);
void lattice_unref(Lattice *lattice);

/* Call before using it in a tick. Returns whether any wall has changed. */
bool lattice_follow_walls(Sim *sim, Lattice *lattice);

PointState lattice_test(Sim *sim, const Lattice *lattice, int x, int y);

static inline guint lattice_index(const Lattice *lattice, int x, int y)
{
    Rect all = lattice->key.points;
    return (guint)((y - all.y) * all.width + x - all.x);
}

static inline bool lattice_is_free(Sim *sim, Lattice *lattice, int x, int y)
{
    if (!rect_contains(lattice->key.points, (Rect){x, y, 1, 1}))
        return false;
    uint8_t *state = &lattice->states[lattice_index(lattice, x, y)];
    if (*state == POINT_UNTESTED)
        *state = (uint8_t)lattice_test(sim, lattice, x, y);
    return *state == POINT_FREE;
}

/* From the scene's pixels to the lattice's units, and back. */
static inline Vec lattice_units(const LatticeKey *key, Vec place)
{
    return (Vec){(place.x - key->origin.x) / key->spacing.x,
                 (place.y - key->origin.y) / key->spacing.y};
}

static inline Vec lattice_place(const LatticeKey *key, Vec units)
{
    return (Vec){key->origin.x + units.x * key->spacing.x,
                 key->origin.y + units.y * key->spacing.y};
}
