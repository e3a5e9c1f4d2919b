/* A side may have resized a level, or shifted all that is in it, while the other side painted. This
 * finds where each version lies against the base, merges their edges, and moves the cells of all
 * three to where they are in the result. */
#pragma once

#include "compare/merge/merger.h"

typedef struct {
    Match *level;               /* which all three versions have */
    const char *width, *height; /* the names of its size */
    GPtrArray *layers;          /* of Match */

    /* A cell's side in the units of the level's size. NULL if that size counts cells. */
    int (*cell_side)(const Piece *layer);

    /* Set by resize_find: each version's area, where the base's starts at 0,0. */
    Rect areas[SIDES];
    bool is_in_doubt[SIDES]; /* its shift is only a guess */
} Resize;

/* False if no side has resized or shifted it. */
bool resize_find(Resize *resize);

/* Gives every version the merged size, and moves its cells. The caller moves all else by `moves`.
 * It is a conflict if the sides moved one edge differently, or one cut off the other's work. */
void resize_apply(Merger *merger, const Resize *resize, Vec moves[SIDES]);

/* The same two for a level without edges. Its areas are as large as the tiles of all versions span.
 */
bool resize_find_in_infinite(Resize *resize);
void resize_apply_in_infinite(Merger *merger, const Resize *resize, Vec moves[SIDES]);

/* Adds to a number of a version, and keeps its meaning in step. */
void resize_move_value(Merger *merger, Piece *owner, const char *name, double distance);

/* A conflict about the level's size, with each version's size and shift. */
Conflict *resize_dispute(Merger *merger, const Resize *resize, const char *advice);
