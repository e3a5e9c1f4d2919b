/* A level as it is being played: a tree of nodes, and all that they point to. A scene holds its own
 * references to images and fonts, so it outlives the cache that it was loaded from. */
#pragma once

#include "scene/node.h"

typedef struct {
    const char *title;
    Box bounds;
    Colour background;
    bool is_bare_map; /* an editor's level opened by itself, with no scene round it */
    Node *root;

    Tick age; /* ticks since it started or restarted: the clock of its animations */
    bool uses_key[KEY_COUNT];
    GPtrArray *actors; /* the nodes that have behaviours, in document order */

    GStringChunk *strings;
    GArray *belongings;
} Scene;

Scene *scene_create(Place place);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Both return something that lasts as long as the scene. */
void *scene_own(Scene *scene, void *thing, GDestroyNotify release);
const char *scene_string(Scene *scene, const char *text);

/* Puts every node where the file has it. A loader ends with this. */
void scene_start(Scene *scene);

/* The first node with this id, or NULL. */
Node *scene_find(const Scene *scene, const char *id);

Size scene_size(const Scene *scene);
