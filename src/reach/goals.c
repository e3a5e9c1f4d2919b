#include "reach/goals.h"

#include <string.h>

#include "reach/touch_rules.h"
#include "reach/wall_cover.h"
#include "scene/shown_names.h"
#include "sim/obstacles.h"

static bool door_is_called(const Link *link, const char *text)
{
    g_autofree char *file = g_path_get_basename(link->to ? link->to : link->target);
    g_autofree char *stem = g_strndup(file, strcspn(file, "."));
    return g_str_equal(text, "doors") || g_str_equal(text, link->target) ||
           g_str_equal(text, file) || g_str_equal(text, stem);
}

bool goal_is_called(const Goal *goal, const char *name)
{
    return goal->kind == GOAL_DOOR ? door_is_called(&goal->door, name)
                                   : g_str_equal(goal->sought_as, name);
}

void goal_set_route(Goal *goal, Route *route, Vec end)
{
    g_assert(!goal->route);
    goal->route = route;
    goal->nearest = end;
    goal->distance = 0;
    goal->is_wanted |= goal->is_script;
}

static bool door_is_wanted(const Link *link, const char *const *names)
{
    bool is_wanted = !names;
    for (; names && *names; names++)
        is_wanted |= door_is_called(link, *names);
    return is_wanted;
}

static void add_goal(GArray *goals, Goal goal, const char *sought_as)
{
    goal.sought_as = g_intern_string(sought_as);
    goal.name = goal.name ? g_intern_string(goal.name) : goal.sought_as;
    goal.is_wanted = true;
    g_array_append_val(goals, goal);
}

/* Whether walls cover it, and lie along all four of its sides. Free ground at a corner is no way
 * in. */
static bool is_deep_in_wall(Sim *sim, Box box)
{
    Size tile = sim->scene->tile;
    return walls_cover(sim, box_widened(box, (Vec){tile.width / 2.0, 0})) &&
           walls_cover(sim, box_widened(box, (Vec){0, tile.height / 2.0}));
}

static void add_doors(Sim *sim, const char *const *names, GArray *goals)
{
    const Scene *scene = sim->scene;
    for (guint i = 0; i < scene->links->len; i++) {
        const Link *link = &g_array_index(scene->links, Link, i);
        if (!link_is_door(link, scene->map_level))
            continue;
        Goal goal = {GOAL_DOOR,   link->target,
                     link->place, link_reach(link, scene->tile),
                     *link,       door_is_wanted(link, names)};
        goal.is_script = !names && !link->is_stated && !link->is_reference && !link->is_edge &&
                         is_deep_in_wall(sim, goal.box);
        goal.is_wanted &= !goal.is_script;
        g_array_append_val(goals, goal);
    }
}

/* A thing that blocks is reached by standing against it. */
static Box box_to_touch(Node *node, const Node *hero)
{
    Shape body = node_shape(node);
    Box box = node->hit_area ? shape_bounds(&body) : node_scene_bounds(node);
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    obstacles_of_contours(node, (Vicinity){box, {INFINITY, INFINITY}}, outline);
    for (guint i = 0; i < outline->len; i++) {
        Box part = shape_bounds(&g_array_index(outline, Obstacle, i).shape);
        box = i == 0 ? part : box_union(box, part);
    }
    return node_blocks(node, hero) ? box_widened(box, (Vec){1, 1}) : box;
}

static Name name_of(const Node *node)
{
    Name name = node_shown_name(node);
    for (const Name *tag = node->tags; !name && tag && *tag; tag++)
        name = name_is_shown(*tag) ? *tag : NULL;
    return name;
}

static void add_goals_of_rules(Sim *sim, Node *hero, const char *const *names, GArray *goals)
{
    g_autoptr(GArray) all = touch_rules_list(sim, hero);
    for (guint i = 0; i < all->len; i++) {
        const Touchable *each = &g_array_index(all, Touchable, i);
        Goal goal = {GOAL_PICKUP, name_of(each->node), each->node->place,
                     box_to_touch(each->node, hero)};
        if (each->leads_to) {
            goal.kind = GOAL_DOOR;
            goal.name = goal.door.target = each->leads_to;
            goal.is_wanted = door_is_wanted(&goal.door, names);
            g_array_append_val(goals, goal);
        } else if (!names || g_strv_contains(names, "pickups")) {
            goal.identity = g_intern_string(each->node->identity);
            add_goal(goals, goal, "pickups");
        }
    }
}

static void add_things(Sim *sim, const Node *hero, GoalKind kind, const char *text, Name name,
                       GArray *goals)
{
    const Name names[] = {name, NULL};
    for (guint i = 0; i < sim->nodes->len; i++) {
        Node *node = sim->nodes->pdata[i];
        bool is_called =
            node_collides_as(node, names) ||
            (kind == GOAL_NAMED && node_is_object(node) && object_is_called(node, text));
        if (is_called && (node_is_object(node) || !sim->scene->level))
            add_goal(goals, (Goal){kind, name_of(node), node->place, box_to_touch(node, hero)},
                     text);
    }
    const Node *level = sim->scene->level ? sim->scene->level : sim->first_map;
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    if (!name || !level)
        return;
    obstacles_of_tiles(sim, names, (Vicinity){node_scene_bounds(level), {INFINITY, INFINITY}, true},
                       tiles);
    for (guint i = 0; i < tiles->len; i++)
        add_goal(goals,
                 (Goal){kind, NULL, level->place,
                        shape_bounds(&g_array_index(tiles, Obstacle, i).shape)},
                 text);
}

GArray *goals_list(Sim *sim, Node *hero, const char *const *names)
{
    GArray *goals = g_array_new(FALSE, FALSE, sizeof(Goal));
    if (!sim->scene->walker) {
        add_goals_of_rules(sim, hero, names, goals);
    } else {
        add_doors(sim, names, goals);
        if (!names || g_strv_contains(names, "pickups"))
            add_things(sim, hero, GOAL_PICKUP, "pickup", NAME_WALK_PICKUP, goals);
    }
    for (; names && *names; names++) {
        const Node *map = sim->first_map;
        Box cell;
        if (map && cell_is_called(map, *names, &cell))
            add_goal(goals, (Goal){GOAL_NAMED, NULL, map->place, cell}, *names);
        else if (!g_str_equal(*names, "doors") && !g_str_equal(*names, "pickups"))
            add_things(sim, hero, GOAL_NAMED, *names, name_find(*names), goals);
    }
    for (guint i = 0; i < goals->len; i++)
        g_array_index(goals, Goal, i).distance = INFINITY;
    return goals;
}
