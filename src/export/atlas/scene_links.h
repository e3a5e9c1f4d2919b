/* How scenes join levels: a link from each scene to the map that it starts with, and one for each
 * <go> whose target does not depend on play. */
#pragma once

#include "base/root.h"
#include "scene/link.h"

typedef struct {
    /* The interned path of the level that it leads from. That is the map if one of its objects
     * names the target, and otherwise the scene. */
    const char *from;
    Link link;
} SceneLink;

/* Follows every <go> from these paths of scenes. Gives a new GArray of SceneLink, in which a <go>
 * that several maps share comes once for each. */
GArray *scene_links_find(const GPtrArray *scenes, Root root);
