#include <string.h>

#include "load/walk/analysis.h"

#define BLOCKING "colli*, solid, obstacle, blocked, blocker, impass*, unwalkable"
#define ONE_WAY "one way, oneway, jump thr*, jumpthr*, semi solid, semisolid"
#define LADDER "ladder, climb*"

static const char ORNAMENT[] =
    "deco*, coin, gem, item, pickup, collect*, shadow, no colli*, non colli*, non solid, not solid";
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

/* A match with a noun but no role means that a property says "does not block". */
static Match match_properties(const GArray *properties)
{
    Match match = {0};
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        Name name = property->name;
        bool is_on = says_yes(property->value) || !*property->value;
        Match mark = {ROLE_WALL, EVIDENCE_MARK, "property", name};
        if (is_on && words_end_with(name, ONE_WAY ", " LADDER)) {
            mark.role = words_end_with(name, LADDER) ? ROLE_LADDER : ROLE_PLATFORM;
            return mark;
        }
        bool says_blocking = words_end_with(name, BLOCKING ", blocking, wall") &&
                             !words_include(name, "no, non, not");
        bool says_open = words_end_with(name, "walkable, passable");
        if ((says_blocking && is_on) || (says_open && is_false(property->value)) ||
            (words_are(name, "body type") && strcmp(property->value, "static") == 0))
            match = mark;
        else if (!match.role && !property->is_inherited && says_blocking &&
                 is_false(property->value))
            match = (Match){.noun = "property"};
    }
    return match;
}

static Match match_class(Name name, const char *noun)
{
    Role role = words_end_with(name, LADDER)                                  ? ROLE_LADDER
                : words_include(name, ONE_WAY) || words_are(name, "platform") ? ROLE_PLATFORM
                : words_include(name, ORNAMENT)                               ? ROLE_NONE
                : words_end_with(name, BLOCKING ", wall")                     ? ROLE_WALL
                                                                              : ROLE_NONE;
    return (Match){role, EVIDENCE_MARK, noun, name};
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

/* The innermost layer or group that says anything decides. */
static Match match_layer(const Node *layer)
{
    if (!is_layer(layer))
        return (Match){0};
    Match match = match_properties(layer->properties);
    if (match.noun)
        return (Match){match.role, EVIDENCE_COLLISION_LAYER, "layer", layer->id};
    if (is_called(layer, ONE_WAY ", " LADDER))
        return (Match){is_called(layer, LADDER) ? ROLE_LADDER : ROLE_PLATFORM, EVIDENCE_MARK,
                       "layer", layer->id};
    if (is_called(layer, BLOCKING) && !is_called(layer, "no, non, not"))
        return (Match){ROLE_WALL, EVIDENCE_COLLISION_LAYER, "layer", layer->id};
    return is_called(layer, ORNAMENT) ? (Match){.noun = "ornament"} : match_layer(layer->parent);
}

static Match match_int_grid_value(const Node *layer, Name value)
{
    Match match = match_class(value, "IntGrid value");
    if (match.role == ROLE_LADDER || match.role == ROLE_PLATFORM)
        return match;
    bool is_in_walls = layer_called(layer, BLOCKING ", wall") != NULL;
    if (words_include(value, BACKDROP) || layer_called(layer, BACKDROP) ||
        layer_called(layer, ORNAMENT))
        return (Match){0};
    if (words_include(value, "water, lava, acid, sea, river"))
        return (Match){is_in_walls ? ROLE_LIQUID : ROLE_NONE, EVIDENCE_COLLISION_LAYER,
                       "IntGrid value", value};
    if (match.role || words_include(value, "rock, brick, block"))
        return (Match){ROLE_WALL, EVIDENCE_COLLISION_LAYER, "IntGrid value", value};
    if (words_include(value, "floor, ground, grass, path, road, sand"))
        return (Match){ROLE_GROUND, EVIDENCE_COLLISION_LAYER, "IntGrid value", value};
    return (Match){ROLE_WALL, is_in_walls ? EVIDENCE_COLLISION_LAYER : EVIDENCE_LAST_RESORT,
                   "IntGrid layer", layer->parent->id};
}

/* `name` is given only for a shape, where it is used if there is no class. */
static Match match_own_marks(const GArray *properties, Name class_name, Name name)
{
    Match match = match_properties(properties);
    if (match.noun && match.role != ROLE_WALL)
        return match;
    Match named = class_name ? match_class(class_name, "class") : match_class(name, "name");
    return named.role ? named : match;
}

Match match_conventions(Candidate candidate)
{
    const Node *layer = candidate.layer;
    const Node *object = candidate.object;
    const Tile *tile = candidate.tile;
    if (!object && layer->tile_layer.holds_values)
        return match_int_grid_value(layer, tile->class_name);
    Match own = object ? match_own_marks(object->properties, object->class_name,
                                         object->kind == NODE_SHAPE ? object->id : NULL)
                       : match_own_marks(tile->properties, tile->class_name, NULL);
    Match of_layer = match_layer(layer);
    if (own.noun && own.role != ROLE_WALL)
        return own;
    if (of_layer.role)
        return of_layer;
    if (has_parallax(layer) || g_strcmp0(of_layer.noun, "layer") == 0)
        return (Match){0};
    if (own.role || of_layer.noun)
        return own;

    bool is_backdrop = layer_called(layer, BACKDROP) != NULL;
    if (tile && tile->contours)
        return (Match){ROLE_WALL, is_backdrop ? EVIDENCE_LAST_RESORT : EVIDENCE_MARK,
                       "tile shapes"};
    const Node *walls = layer_called(layer, "wall, blocking, bound, boundar*, barrier");
    const Node *ground = layer_called(layer, "platform, ground, terrain, floor");
    if (is_backdrop || (!walls && !ground))
        return (Match){0};
    return walls
               ? (Match){ROLE_WALL, EVIDENCE_WALL_LAYER, "layer", walls->id}
               : (Match){ROLE_GROUND,
                         is_called(ground, "platform") ? EVIDENCE_WALL_LAYER : EVIDENCE_LAST_RESORT,
                         "layer", ground->id};
}
