/* A tape between two points of the scene. It counts tiles along the axes of the map in which it
 * starts: the two diagonals of an isometric map, and the columns and rows of any other. Its length
 * in tiles undoes the projection, so that cells that share an edge are always 1 apart. A scene
 * without a map has squares of 16, as its grid does. */
#pragma once

#include "viewer/inspector/context.h"

/* In the scene's pixels. It is not drawn while it has no length. */
typedef struct {
    Vec from, to;
} Tape;

typedef struct {
    Vec pixels, tiles;
    double length_in_pixels, length_in_tiles;
    Vec corner; /* where the leg along the map's x axis ends */
} Reading;

/* The corner of a scene's pixel that is nearest to a point of the view. */
Vec measure_point(const Scene *scene, const View *view, Vec pointer);

Reading measure_read(const Tape *tape, const Scene *scene);
void measure_draw(const Tape *tape, const InspectorContext *context);
