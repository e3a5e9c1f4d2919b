/* Where the walker starts, and why there. */
#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "project/entrance.h"
#include "project/guess/words.h"
#include "project/walk/level.h"

typedef struct {
    Box box;
    char *why;
} Spot;

static Spot at_object(const Node *object, const char *phrase)
{
    Name name = object->id           ? object->id
                : object->class_name ? object->class_name
                                     : object->parent->id;
    g_autofree char *quoted = text_quoted(name ? name : "");
    return (Spot){node_scene_bounds(object), g_strdup_printf("%s %s", phrase, quoted)};
}

static Spot at_point(Vec point, const char *why)
{
    return (Spot){{point.x, point.y, point.x, point.y}, g_strdup(why)};
}

static Spot at_entrance(const Level *level, const Entrance *entrance, const char *why)
{
    const Scene *scene = level->loader->scene;
    const Node *object = entrance->at ? node_find_object(scene->level, entrance->at) : NULL;
    if (object)
        return at_object(object, "the door's arrival,");
    Box box;
    return entrance_locate(scene, entrance, &box) ? (Spot){box, g_strdup(why)} : (Spot){0};
}

/* An object that is meant for those who come from a level: a start whose name or property is that.
 */
static const Node *start_for(const Node *node, const char *level)
{
    bool is_start =
        node_is_object(node) && (words_include(node->id, "start, spawn*, entry, player, from") ||
                                 words_include(node->class_name, "start, spawn*, entry"));
    if (is_start && node->id && strcasestr(node->id, level) && strlen(level) > 2)
        return node;
    for (guint i = 0; is_start && node->properties && i < node->properties->len; i++)
        if (g_ascii_strcasecmp(g_array_index(node->properties, Property, i).value, level) == 0)
            return node;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node_child_count(node); i++)
        found = start_for(node_child(node, i), level);
    return found;
}

/* The first door that leads to where the entrance comes from or, without one, the first of all. */
static Spot at_door(const Scene *scene, const Entrance *entrance)
{
    for (guint i = 0; i < scene->links->len; i++) {
        const Link *link = &g_array_index(scene->links, Link, i);
        bool leads_back = entrance && link->to && file_is_same(link->to, entrance->from) &&
                          (!entrance->from_level || link->to_level == entrance->from_level);
        if (link->has_box && !link->is_edge && (leads_back || !entrance))
            return (Spot){link->box,
                          g_strdup(entrance ? "the door that leads back"
                                            : "the first door, as the level has no start")};
    }
    return (Spot){0};
}

static Spot after_door(const Level *level, const Entrance *entrance)
{
    const Scene *scene = level->loader->scene;
    Spot spot = at_entrance(level, entrance, "where the door leads");
    if (spot.why || !entrance->from)
        return spot;
    g_autofree char *left =
        entrance->from_level ? g_strdup(entrance->from_level) : g_path_get_basename(entrance->from);
    left[strcspn(left, ".")] = '\0';
    const Node *start = start_for(scene->level, left);
    return start ? at_object(start, "the object") : at_door(scene, entrance);
}

static Spot choose_spot(const Level *level)
{
    Spot spot = level->walk.has_point ? at_point(level->walk.point, "where you were looking")
                                      : after_door(level, &level->loader->map.entrance);
    if (!spot.why && level->start)
        spot = at_object(level->start, "the object");
    if (!spot.why)
        spot = at_entrance(level, &level->way_in, "where a door into this level arrives");
    if (!spot.why)
        spot = at_door(level->loader->scene, NULL);
    return spot.why ? spot
                    : at_point(box_centre(node_scene_bounds(level->middle)),
                               "the middle, as the level has no start");
}

/* Centred on the spot or, seen from the side, standing on its bottom edge if it has a height. */
Vec level_starting_corner(const Level *level, Vec size)
{
    Scene *scene = level->loader->scene;
    Spot spot = choose_spot(level);
    scene->start = scene_own(scene, spot.why, g_free);
    Vec centre = box_centre(spot.box);
    bool stands = level->walk.mode == WALK_PLATFORM && spot.box.bottom > spot.box.top;
    return (Vec){round(centre.x - size.x / 2),
                 round(stands ? spot.box.bottom - size.y : centre.y - size.y / 2)};
}
