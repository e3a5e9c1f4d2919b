/* Where a level's <go> actions can lead, found without playing it. A formula that reads only the
 * properties of objects is worked out for each object that its rule could fire for. */
#pragma once

#include "sim/world.h"

typedef struct {
    Destination to; /* its scene is NULL if that stays the same */
    const char *at; /* interned; NULL if it names no object, or that depends on play */
    bool is_guess;  /* it depends on play, so its texts have a * for each value that is not known */
    bool reads_variable; /* one that its rule has not just set, which is why it is a guess */

    Place go;                          /* of the action */
    const char *scene_text, *map_text; /* its "to" and "map", worked out and interned; or NULL */
} Door;

/* A new GArray of Door. The scene must not have been played yet. */
GArray *doors_list(Scene *scene);

/* False if a condition that play cannot change, such as one on a property, rules out the action at
 * that index. */
bool action_may_run(const Context *context, const Rule *rule, guint index);
