#include "scene/shown_names.h"

bool name_is_shown(Name name)
{
    static const char *const walkers[] = {WALK_TAKEN,
                                          WALK_DOOR,
                                          WALK_BODILESS,
                                          NAME_WALK_WALL,
                                          NAME_WALK_PLATFORM,
                                          NAME_WALK_LADDER,
                                          NAME_WALK_AREA,
                                          NAME_WALK_NEIGHBOUR,
                                          NAME_WALK_HAZARD,
                                          NAME_WALK_PICKUP,
                                          NULL};
    return name && !g_strv_contains(walkers, name);
}

Name node_shown_class(const Node *node)
{
    if (node->class_name)
        return node->class_name;
    return name_is_shown(node->template) ? node->template : NULL;
}

Name node_shown_name(const Node *node)
{
    return node->id ? node->id : node_shown_class(node);
}
