/* The <reach> of diorama.xml that applies to a level. Every text is interned. */
#pragma once

#include "base/fault.h"

typedef struct {
    Place place;       /* its file is NULL if none applies */
    const char *goals; /* names with commas between them; NULL for doors and pickups */
    const char *from;  /* the path of the level in which the game starts, or NULL */
    bool allows_traps, allows_leaks;
} ReachRule;
