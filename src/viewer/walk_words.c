#include "viewer/walk_words.h"

#include "base/text.h"

char *walker_describe_start(const Scene *scene)
{
    const Node *walker = scene_find_in_play(scene, scene->walker);
    if (!walker)
        return NULL;
    bool was_moved = node_find_variable(walker, name_intern(WALKER_WAS_MOVED))->value.number != 0;
    return g_strdup_printf("Start: %s%s.", scene->start, was_moved ? ", moved out of a wall" : "");
}

/* Of those that meet the box, one that leads somewhere if there is any. */
static const Link *door_meeting(const Scene *scene, Box box)
{
    const Link *found = NULL;
    for (guint i = 0; scene->links && i < scene->links->len && !(found && found->to); i++) {
        const Link *link = &g_array_index(scene->links, Link, i);
        Box reach = link_reach(link, scene->tile);
        if (link->has_box && !link->is_edge && box.left < reach.right && box.right > reach.left &&
            box.top < reach.bottom && box.bottom > reach.top)
            found = link;
    }
    return found;
}

const Link *door_at_point(const Scene *scene, Vec point)
{
    return door_meeting(scene, (Box){point.x, point.y, point.x, point.y});
}

const Link *door_at_walker(const Scene *scene)
{
    const Node *walker = scene_find_in_play(scene, scene->walker);
    if (!walker)
        return NULL;
    Transform place = node_scene_transform(walker);
    return door_meeting(scene,
                        transform_box(&place, (Box){0, 0, walker->now.width, walker->now.height}));
}

char *door_describe(const Link *door, const char *how)
{
    g_autofree char *file = g_filename_display_basename(door->to ? door->to : "");
    g_autofree char *level = text_quoted(door->to_level ? door->to_level
                                         : door->to     ? file
                                                        : door->target);
    return door->to ? g_strdup_printf("%s to go to %s", how, level)
                    : g_strdup_printf("This door leads to %s, which the project lacks", level);
}
