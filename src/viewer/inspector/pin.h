/* Marks a node, or one cell of a layer, so that it can be found again after play or a save. */
#pragma once

#include "viewer/inspector/pick.h"

/* All zero marks nothing. */
typedef struct {
    char *identity;  /* of a node from a file */
    uint64_t serial; /* of a spawned one */
    int x, y;        /* the cell, if the node is a tile layer */
} Pin;

Pin pin_of_node(const Node *node);
Pin pin_of_pick(const Pick *pick);
Pin pin_copy(const Pin *pin);
void pin_clear(Pin *pin);

static inline bool pin_is_set(const Pin *pin)
{
    return pin->identity || pin->serial;
}

/* What it marks, as that is now, shown or not. The node is NULL if it has gone. */
Pick pin_pick(const Pin *pin, const Scene *scene, const View *view);
