/* Finds the ways in which a game's levels name each other, and says each as a <door>. */
#pragma once

#include "project/catalogue.h"
#include "project/guess/guess.h"

/* The project in which the levels lie. `open` gives the whole of a level's file, or NULL. */
typedef struct {
    const Catalogue *catalogue;
    const Scene *(*open)(void *context, const char *path);
    void *context;
} Surroundings;

/* False if nothing in the level could be a link, so that no other level need be read. */
bool level_may_have_doors(const Node *level);

/* `scenes` is a GPtrArray of bare levels. `settled` is a set of Names for the properties that other
 * levels have already shown to be links or not, which are passed over. `newly_settled` gets those
 * that these levels show. Either may be NULL. */
void guess_doors(const GPtrArray *scenes, const Surroundings *surroundings, GHashTable *settled,
                 GHashTable *newly_settled, GPtrArray *guesses);
