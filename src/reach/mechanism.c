#include "reach/mechanism.h"

#include "project/guess/things.h"
#include "project/guess/words.h"
#include "scene/tile_traits.h"
#include "sim/obstacles.h"

static const char CARRIES[] = "lift, elevator, moving, movable, spring, springboard, trampoline, "
                              "bounc*, jump pad, launcher, cannon, crate, pushable, rope";
static const char TELEPORTS[] = "teleport*, warp, portal";
static const char OPENS[] = "gate, door, lock*, break*, destruct*, crumbl*, secret, fake, movable, "
                            "pushable, crate, boulder";

static bool is_mechanism(const Reach *reach, Name name, bool is_wall)
{
    return (reach->mode == WALK_PLATFORM && words_include(name, CARRIES)) ||
           words_include(name, is_wall ? OPENS : TELEPORTS);
}

/* Some games say what an object is in a property, as in path=res://tiles/key_door.tscn. This gives
 * "key_door", or NULL. */
static Name kind_in_property(const Node *object)
{
    for (guint i = 0; object && object->properties && i < object->properties->len; i++) {
        const Property *property = &g_array_index(object->properties, Property, i);
        if (!words_are(property->name, "type, kind, entity, prefab, scene, path"))
            continue;
        g_autofree char *kind = g_path_get_basename(property->value);
        kind[strcspn(kind, ".")] = '\0';
        return name_intern(kind);
    }
    return NULL;
}

/* The name by which the thing is a mechanism, or NULL. */
static Name telling_name(const Reach *reach, const Thing *thing, bool is_wall)
{
    const Node *object = thing->object;
    const Name names[] = {object ? object->id : NULL, object ? object->class_name : NULL,
                          thing->tile ? thing->tile->class_name : NULL, kind_in_property(object),
                          thing->layer->id};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (is_mechanism(reach, names[i], is_wall))
            return names[i];
    return NULL;
}

static void note_if_near(Reach *reach, Name name, Box box)
{
    if (!reach->mechanism.name &&
        reach_has_cell_in(reach, box_widened(box, (Vec){reach->tile.width, reach->tile.height})))
        reach->mechanism = (Mechanism){g_intern_string(name), box_centre(box)};
}

static bool is_door(const Reach *reach, const Node *object)
{
    for (guint i = 0; i < reach->goals->len; i++)
        if (reach_goal(reach, i)->kind == GOAL_DOOR &&
            boxes_meet(reach_goal(reach, i)->box, node_scene_bounds(object)))
            return true;
    return false;
}

/* A script finds the wall that it is to remove by such a property. */
static Name key_of_wall(const Node *wall)
{
    for (guint i = 0; wall->properties && i < wall->properties->len; i++) {
        const Property *property = &g_array_index(wall->properties, Property, i);
        if (words_are(property->name, "key, lock, locked by, opened by") && *property->value)
            return property->value;
    }
    return NULL;
}

static void try_object(Reach *reach, const Thing *thing)
{
    const Node *object = thing->object;
    bool is_wall = node_collides_as(object, (Name[]){NAME_WALK_WALL, NULL});
    Name name = telling_name(reach, thing, is_wall);
    name = name || !is_wall ? name : key_of_wall(object);
    if (name && (is_wall || !is_door(reach, object)))
        note_if_near(reach, name, node_scene_bounds(object));
}

static void try_tiles(Reach *reach, Sim *sim, const Thing *thing)
{
    /* A tile that is itself called a gate may be drawn over a wall. But a layer with such a word in
     * its name, which blocks nothing, is only art: the tops of doorways, say. */
    const Name walls[] = {NAME_WALK_WALL, NULL};
    bool may_open = node_answers_to_any(thing->layer, walls) ||
                    layer_tile_answers_to(thing->layer, thing->index, walls) ||
                    words_include(thing->tile->class_name, OPENS);
    Name name = telling_name(reach, thing, may_open);
    if (!name)
        return;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    obstacles_of_tiles(sim, (Name[]){name, NULL},
                       (Vicinity){node_scene_bounds(sim->scene->level), {INFINITY, INFINITY}, true},
                       cells);
    for (guint i = 0; i < cells->len; i++) {
        const Shape *cell = &g_array_index(cells, Obstacle, i).shape;
        if (is_mechanism(reach, name, false) ||
            obstacles_overlap(&(Context){sim}, NULL, cell, walls))
            note_if_near(reach, name, shape_bounds(cell));
    }
}

void mechanism_find(Reach *reach, Sim *sim)
{
    g_autoptr(GArray) things = things_list(scene_find_in_play(sim->scene, sim->scene->level));
    for (guint i = 0; i < things->len && !reach->mechanism.name; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        if (thing->object)
            try_object(reach, thing);
        else
            try_tiles(reach, sim, thing);
    }
}
