/* Which layers the person at the window has shown, hidden or singled out. Choices go by key, so
 * they outlast a reload, and they act only through a View: the scene never learns of them. A key is
 * a layer's identity, except in a world, where layers of the same name share one. */
#pragma once

#include "frame/view.h"

typedef struct {
    GHashTable *shown, *hidden; /* keys */
    char *alone;
    GHashTable *alone_ancestors; /* the keys of that layer's ancestors */
    bool always_shows_walker;    /* even while one layer is viewed alone */
    GHashTable *shared_keys;     /* of a world: interned keys, by identity */
    GHashTable *mixed;           /* the shared keys of layers that only some levels show */
} LayerChoices;

LayerChoices *layer_choices_create(void);
void layer_choices_free(LayerChoices *choices);

void layer_choices_reset(LayerChoices *choices);
bool layer_choices_exist(const LayerChoices *choices);

const char *layer_choices_key(const LayerChoices *choices, const Node *layer);

/* After a load: finds the layer that is viewed alone, or gives it up if it has gone. */
void layer_choices_follow(LayerChoices *choices, const Scene *scene);

/* For when the same files give other identities, as they do with a walker and without: moves the
 * choices from each node below `old` to the one in the same place below `fresh`. */
void layer_choices_move(LayerChoices *choices, const Node *old, const Node *fresh);

/* Showing a layer shows the groups round it too. Either ends the viewing of a layer alone. */
void layer_choices_toggle(LayerChoices *choices, const Node *layer);

/* Views it alone, or ends that if it is so already. */
void layer_choices_single_out(LayerChoices *choices, const Node *layer);

bool layer_choices_is_alone(const LayerChoices *choices, const Node *layer);

/* Whether it is drawn, which also depends on its ancestors. */
bool layer_choices_show(const LayerChoices *choices, const Node *layer);

/* The view borrows the choices. */
void layer_choices_apply(const LayerChoices *choices, View *view);
