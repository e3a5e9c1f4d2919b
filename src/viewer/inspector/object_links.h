/* Properties that point at objects, drawn as arrows. In Tiled the value is an id in the same map;
 * in LDtk it is an iid anywhere in the project. */
#pragma once

#include "viewer/inspector/context.h"

typedef struct {
    const Node *from, *to; /* `to` is NULL if there is no such object */
    const Property *property;
} ObjectLink;

/* Those of the nodes that the view shows, as a new GArray. What they point at may be hidden. */
GArray *object_links_find(const Scene *scene, const View *view);

void object_links_draw(const InspectorContext *context);
