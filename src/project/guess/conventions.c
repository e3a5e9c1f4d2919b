#include <string.h>

#include "project/guess/things.h"

#define BLOCKING "colli*, solid, obstacle, blocked, blocker, impass*, unwalkable"
#define ONE_WAY "one way, jump thr*, semi solid"
#define LADDER "ladder, climb*"

static const char ORNAMENT[] =
    "deco*, coin, gem, item, pickup, collect*, shadow, no colli*, non colli*, non solid, not solid";
static const char PICKUP[] =
    "coin, gem, pick up, collectible, collectable, item, power up, diamond, fruit";
#define HAZARD                                                                                     \
    "spike, hazard, lava, acid, kill, killing, kill zone, death, death zone, deadly, "             \
    "lethal, saw, danger, thorn, dont touch"

/* Things that may have a shape, and are no walls. */
static const char ACTOR[] = "enemy, enemies, monster, mob, npc, boss, trigger, sensor, event, "
                            "zone, area, region, checkpoint, spawn*, "
                            "path, route, waypoint, patrol, movement, camera, warp, portal, "
                            "teleport*, exit, goal, key, heart, star";
static const char WALLS[] = "wall, blocking, bound, boundar*, barrier";
static const char BACKDROP[] = "background, foreground, bg, fg, back, backdrop, parallax";

static bool says_yes(const char *value)
{
    return g_ascii_strcasecmp(value, "true") == 0 || g_ascii_strcasecmp(value, "yes") == 0 ||
           strcmp(value, "1") == 0;
}

static bool is_false(const char *value)
{
    return g_ascii_strcasecmp(value, "false") == 0 || g_ascii_strcasecmp(value, "no") == 0 ||
           strcmp(value, "0") == 0;
}

/* "isSolid" and "has_collision" say what "solid" does, but "enemy collision" says something else.
 */
static const char *without_is(const char *name)
{
    static const char *const starts[] = {"is", "has", "can", "tile", "ge_"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (g_ascii_strncasecmp(name, starts[i], strlen(starts[i])) == 0)
            return name + strlen(starts[i]);
    return name;
}

static Match spelt(Role role, const Property *property)
{
    return (Match){role, EVIDENCE_MARK, "property", property->name, guess_spell_property(property)};
}

static Match named(Role role, Evidence evidence, const char *noun, Name name)
{
    return (Match){role, evidence, noun, name, role ? guess_spell_name(name) : NULL};
}

/* A match with a noun but no role means that a property says "does not block". */
static Match match_properties(const GArray *properties)
{
    Match match = {0};
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        Name name = property->name;
        bool is_on = says_yes(property->value) || !*property->value;
        if (is_on && words_are(without_is(name), HAZARD ", hurt*, harmful"))
            return spelt(ROLE_HAZARD, property);
        if (is_on && words_end_with(name, ONE_WAY ", " LADDER)) {
            return spelt(words_end_with(name, LADDER) ? ROLE_LADDER : ROLE_PLATFORM, property);
        }
        bool says_blocking = words_are(without_is(name),
                                       BLOCKING ", blocking, block, wall, colli* tile, solid tile");
        bool says_open = words_end_with(name, "walkable, passable");
        if ((says_blocking && is_on) || (says_open && is_false(property->value)) ||
            (words_are(name, "body type") && strcmp(property->value, "static") == 0))
            match = spelt(ROLE_WALL, property);
        else if (!match.role && !property->is_inherited && says_blocking &&
                 is_false(property->value))
            match = (Match){.noun = "property"};
    }
    return match;
}

/* A "killing floor" is one, and a "death sound" is not. */
static bool is_hazard_class(Name name)
{
    return words_end_with(name, HAZARD ", pit") || words_include(name, "spike, hazard") ||
           (words_include(name, "kill, killing, death, deadly, lethal") &&
            words_end_with(name, "floor, ground, plane, zone, area, box, block, tile, wall"));
}

static Role role_of_class(Name name)
{
    if (words_end_with(name, LADDER))
        return ROLE_LADDER;
    if (words_include(name, ONE_WAY) || words_are(name, "platform, plank"))
        return ROLE_PLATFORM;
    if (is_hazard_class(name))
        return ROLE_HAZARD;
    if (words_end_with(name, PICKUP))
        return ROLE_PICKUP;
    if (words_include(name, ORNAMENT) || words_include(name, ACTOR))
        return ROLE_NONE;
    return words_end_with(name, BLOCKING ", wall") ? ROLE_WALL : ROLE_NONE;
}

static Match match_class(Name name, const char *noun)
{
    return named(role_of_class(name), EVIDENCE_MARK, noun, name);
}

static bool is_layer(const Node *node)
{
    return node && (node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER);
}

static bool is_called(const Node *layer, const char *phrases)
{
    return words_include(layer->id, phrases) || words_include(layer->class_name, phrases);
}

/* The layer or its nearest group whose name or class has one of the phrases; or NULL. */
static const Node *layer_called(const Node *layer, const char *phrases)
{
    for (; is_layer(layer); layer = layer->parent)
        if (is_called(layer, phrases))
            return layer;
    return NULL;
}

static bool has_parallax(const Node *layer)
{
    return is_layer(layer) &&
           (layer->parallax.x != 1 || layer->parallax.y != 1 || has_parallax(layer->parent));
}

/* The layer's name or else its class, whichever has one of the phrases. */
static Match match_called(Role role, Evidence evidence, const Node *layer, const char *phrases)
{
    Match match = named(role, evidence, "layer",
                        words_include(layer->id, phrases) ? layer->id : layer->class_name);
    match.name = layer->id;
    return match;
}

/* The innermost layer or group that says anything decides. */
Match match_layer(const Node *layer)
{
    if (!is_layer(layer))
        return (Match){0};
    Match match = match_properties(layer->properties);
    if (match.noun)
        return (Match){match.role, EVIDENCE_COLLISION_LAYER, "layer", layer->id, match.spelling};
    if (is_called(layer, ONE_WAY ", " LADDER))
        return match_called(is_called(layer, LADDER) ? ROLE_LADDER : ROLE_PLATFORM, EVIDENCE_MARK,
                            layer, ONE_WAY ", " LADDER);
    if (is_called(layer, HAZARD))
        return match_called(ROLE_HAZARD, EVIDENCE_MARK, layer, HAZARD);
    if (is_called(layer, BLOCKING) && !is_called(layer, "no, non, not, enemy, enemies, camera"))
        return match_called(ROLE_WALL, EVIDENCE_COLLISION_LAYER, layer, BLOCKING);
    /* Numbered ones are for other states of the level. */
    if (words_are(layer->id, "walkable, walk mask, passable, navigation, nav mesh, navmesh") &&
        !strpbrk(layer->id, G_CSET_DIGITS))
        return named(ROLE_MASK, EVIDENCE_COLLISION_LAYER, "layer", layer->id);
    if (words_are(layer->id, "coin, gem, pickup, collectible, collectable") ||
        (layer->kind == NODE_LAYER && layer->layer.holds_objects && words_are(layer->id, "item")))
        return named(ROLE_PICKUP, EVIDENCE_MARK, "layer", layer->id);
    return is_called(layer, ORNAMENT) || is_called(layer, ACTOR) ? (Match){.noun = "ornament"}
                                                                 : match_layer(layer->parent);
}

static Match match_int_grid_value(const Node *layer, Name value)
{
    const char *noun = "IntGrid value";
    Match match = match_class(value, noun);
    if (match.role > ROLE_WALL)
        return match;
    bool is_in_walls = layer_called(layer, BLOCKING ", wall") != NULL;
    if (words_include(value, BACKDROP) || words_include(value, ACTOR) ||
        layer_called(layer, BACKDROP) || layer_called(layer, ORNAMENT))
        return (Match){0};
    if (words_include(value, "water, sea, river"))
        return named(is_in_walls ? ROLE_LIQUID : ROLE_NONE, EVIDENCE_COLLISION_LAYER, noun, value);
    if (match.role || words_include(value, "rock, brick, block"))
        return named(ROLE_WALL, EVIDENCE_COLLISION_LAYER, noun, value);
    if (words_include(value, "floor, ground, grass, road, sand"))
        return named(ROLE_GROUND, EVIDENCE_COLLISION_LAYER, noun, value);
    return named(ROLE_WALL, is_in_walls ? EVIDENCE_COLLISION_LAYER : EVIDENCE_LAST_RESORT,
                 "IntGrid layer", layer->parent->id);
}

/* An object's name is used if it has no class. A picture's name never makes a wall of it. */
static Match match_own_marks(const Thing *thing)
{
    const Node *object = thing->object;
    Match match = match_properties(object ? object->properties : thing->tile->properties);
    if (match.noun && match.role != ROLE_WALL)
        return match;
    Name class_name = object ? object->class_name : thing->tile->class_name;
    Match by_name =
        class_name || !object ? match_class(class_name, "class") : match_class(object->id, "name");
    if (by_name.role && (class_name || !thing->tile || by_name.role >= ROLE_HAZARD ||
                         words_include(by_name.name, BLOCKING)))
        return by_name;
    bool is_actor = words_include(by_name.name, ACTOR) && !match.role;
    return is_actor ? (Match){.noun = "class"} : match;
}

/* A line that says nothing but "platform" is the way that one moves. */
static bool is_path(const Thing *thing, Match match)
{
    const Node *object = thing->object;
    return object && object->kind == NODE_SHAPE && object->shape.kind == OUTLINE_POLYLINE &&
           (words_include(thing->layer->id, ACTOR) || words_include(object->id, ACTOR)) &&
           g_strcmp0(match.noun, "property") != 0;
}

/* Whether it, or a layer beside it, is called platforms. */
static bool is_beside_platforms(const Node *layer)
{
    for (size_t i = 0; i < node_child_count(layer->parent); i++)
        if (is_called(node_child(layer->parent, i), "platform"))
            return true;
    return false;
}

bool layer_could_be_ground(const Node *layer)
{
    Name name = layer->tile_layer.is_stacked ? layer->parent->id : layer->id;
    return name && !has_parallax(layer) && !match_layer(layer).noun &&
           !layer_called(layer, "background, bg, back, backdrop, parallax, sky, cloud, water");
}

Evidence layer_wall_evidence(const Node *layer)
{
    Match match = match_layer(layer);
    if (match.role == ROLE_WALL || match.role == ROLE_MASK)
        return match.evidence;
    return !match.noun && is_called(layer, WALLS) ? EVIDENCE_WALL_LAYER : EVIDENCE_NONE;
}

Match match_conventions(const Thing *thing, Match of_layer)
{
    const Node *layer = thing->layer;
    const Tile *tile = thing->tile;
    if (!thing->object && layer->tile_layer.holds_values)
        return match_int_grid_value(layer, tile->class_name);

    Match own = match_own_marks(thing);
    if (is_path(thing, own))
        return (Match){0};
    if (own.noun && own.role != ROLE_WALL)
        return own;
    if (of_layer.role)
        return of_layer;
    if (has_parallax(layer) || g_strcmp0(of_layer.noun, "layer") == 0)
        return (Match){0};
    const Node *walls = layer_called(layer, WALLS);
    if (walls && !tile && !of_layer.noun) /* shapes are never mere art */
        return match_called(ROLE_WALL, EVIDENCE_MARK, walls, WALLS);
    if (own.role || of_layer.noun)
        return own;

    bool is_backdrop = layer_called(layer, BACKDROP) != NULL;
    if (tile && tile->contours)
        return (Match){ROLE_WALL, is_backdrop ? EVIDENCE_LAST_RESORT : EVIDENCE_MARK, "tile shapes",
                       NULL, name_intern(SHAPED_TILES)};
    static const char ground_words[] = "platform, ground, terrain, floor";
    const Node *ground = layer_called(layer, ground_words);
    if (is_backdrop || (!walls && !ground))
        return (Match){0};
    return walls ? match_called(ROLE_WALL, EVIDENCE_WALL_LAYER, walls, WALLS)
                 : match_called(ROLE_GROUND,
                                is_beside_platforms(ground) ? EVIDENCE_WALL_LAYER
                                                            : EVIDENCE_LAST_RESORT,
                                ground, ground_words);
}
