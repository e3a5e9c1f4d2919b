/* Finds a scene's objects, and a world's levels, by name or class. It holds no node. */
#pragma once

#include "viewer/inspector/pin.h"
#include "viewer/sidebar/picker.h"

typedef struct {
    Picker picker;
    GArray *results;
    size_t found; /* which may be more than it lists */
} ObjectSearch;

ObjectSearch *object_search_create(void);
void object_search_free(ObjectSearch *search);

/* Call when the typed text or the scene has changed. The scene may be NULL. */
void object_search_run(ObjectSearch *search, const Scene *scene);

/* The selected result, or NULL. */
const Pin *object_search_selected(const ObjectSearch *search);

void object_search_draw(ObjectSearch *search, Hud *hud, Box panel);
