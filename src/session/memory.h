/* What a game remembers of the objects in its maps: which were removed, and the values of their
 * variables. Each fact is a Variable, so that it can be kept between runs like any other. Its name
 * is the map's path from the game's first scene, a # and the object's id, and then for a variable,
 * a dot and that variable's name. */
#pragma once

#include "sim/sim.h"

typedef struct Memory Memory;

/* `kept` is a list of variables, of which it takes those that are facts about objects. */
Memory *memory_create(const char *first_scene, const GArray *kept);
void memory_free(Memory *memory);

/* Call each time that a scene starts or is reloaded. If `restores`, its objects become as they are
 * remembered. */
void memory_enter(Memory *memory, Scene *scene, bool restores);

/* Notes what has changed in the objects that are remembered between runs, and with `is_leaving` in
 * the others too. Appends the facts that are to outlast the run to `to_keep`, which borrows their
 * texts. */
void memory_update(Memory *memory, Sim *sim, bool is_leaving, GArray *to_keep);

void memory_forget(Memory *memory);
