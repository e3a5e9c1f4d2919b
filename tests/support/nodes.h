/* Looking into a scene. */
#pragma once

#include "scene/scene.h"

static inline Node *find_below(Node *node, Name id)
{
    Node *found = node->id == id ? node : NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = find_below(node_child(node, i), id);
    return found;
}

/* The first node in play with this id, or NULL. */
static inline Node *scene_find(const Scene *scene, const char *id)
{
    return find_below(scene->root, name_intern(id));
}
