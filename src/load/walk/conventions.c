#include <string.h>

#include "load/walk/survey.h"

#define BLOCKING "colli*, solid, obstacle, blocked, blocker, impass*, unwalkable"
#define ONE_WAY "one way, oneway, jump thr*, jumpthr*, semi solid, semisolid"
#define LADDER "ladder, climb*"

static const char ORNAMENT[] =
    "deco*, coin, gem, item, pickup, collect*, shadow, no colli*, non colli*, non solid, not solid";
static const char BACKDROP[] = "background, foreground, bg, fg, back, backdrop, parallax";

static bool is_true(const char *value)
{
    return g_ascii_strcasecmp(value, "true") == 0 || g_ascii_strcasecmp(value, "yes") == 0 ||
           strcmp(value, "1") == 0;
}

static bool is_false(const char *value)
{
    return g_ascii_strcasecmp(value, "false") == 0 || g_ascii_strcasecmp(value, "no") == 0 ||
           strcmp(value, "0") == 0;
}

/* A verdict with a noun but no role says that the thing does not block. */
static Verdict judge_properties(const GArray *properties)
{
    Verdict verdict = {0};
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        Name name = property->name;
        bool is_on = is_true(property->value) || !*property->value;
        Verdict mark = {ROLE_WALL, EVIDENCE_MARK, "property", name};
        if (is_on && words_end_with(name, ONE_WAY ", " LADDER)) {
            mark.role = words_end_with(name, LADDER) ? ROLE_LADDER : ROLE_PLATFORM;
            return mark;
        }
        bool says_blocking = words_end_with(name, BLOCKING ", blocking, wall") &&
                             !words_include(name, "no, non, not");
        bool says_open = words_end_with(name, "walkable, passable");
        if ((says_blocking && is_on) || (says_open && is_false(property->value)) ||
            (words_are(name, "body type") && strcmp(property->value, "static") == 0))
            verdict = mark;
        else if (!verdict.role && !property->is_inherited && says_blocking &&
                 is_false(property->value))
            verdict = (Verdict){.noun = "property"};
    }
    return verdict;
}

static Verdict judge_class(Name name, const char *noun)
{
    Role role = words_end_with(name, LADDER)                                  ? ROLE_LADDER
                : words_include(name, ONE_WAY) || words_are(name, "platform") ? ROLE_PLATFORM
                : words_include(name, ORNAMENT)                               ? ROLE_NONE
                : words_end_with(name, BLOCKING ", wall")                     ? ROLE_WALL
                                                                              : ROLE_NONE;
    return (Verdict){role, EVIDENCE_MARK, noun, name};
}

static bool is_layer(const Node *node)
{
    return node && (node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER);
}

static bool is_called(const Node *layer, const char *phrases)
{
    return words_include(layer->id, phrases) || words_include(layer->class_name, phrases);
}

/* It asks the layer's groups too. */
static const Node *layer_called(const Node *layer, const char *phrases)
{
    for (; is_layer(layer); layer = layer->parent)
        if (is_called(layer, phrases))
            return layer;
    return NULL;
}

static bool scrolls_apart(const Node *layer)
{
    return is_layer(layer) &&
           (layer->parallax.x != 1 || layer->parallax.y != 1 || scrolls_apart(layer->parent));
}

/* The innermost layer or group that says anything decides. */
static Verdict judge_layer(const Node *layer)
{
    if (!is_layer(layer))
        return (Verdict){0};
    Verdict verdict = judge_properties(layer->properties);
    if (verdict.noun)
        return (Verdict){verdict.role, EVIDENCE_COLLISION_LAYER, "layer", layer->id};
    if (is_called(layer, ONE_WAY ", " LADDER))
        return (Verdict){is_called(layer, LADDER) ? ROLE_LADDER : ROLE_PLATFORM, EVIDENCE_MARK,
                         "layer", layer->id};
    if (is_called(layer, BLOCKING) && !is_called(layer, "no, non, not"))
        return (Verdict){ROLE_WALL, EVIDENCE_COLLISION_LAYER, "layer", layer->id};
    return is_called(layer, ORNAMENT) ? (Verdict){.noun = "ornament"} : judge_layer(layer->parent);
}

static Verdict judge_value(const Node *layer, Name value)
{
    Verdict verdict = judge_class(value, "IntGrid value");
    if (verdict.role == ROLE_LADDER || verdict.role == ROLE_PLATFORM)
        return verdict;
    bool is_in_walls = layer_called(layer, BLOCKING ", wall") != NULL;
    if (words_include(value, BACKDROP) || layer_called(layer, BACKDROP) ||
        layer_called(layer, ORNAMENT))
        return (Verdict){0};
    if (words_include(value, "water, lava, acid, sea, river"))
        return (Verdict){is_in_walls ? ROLE_LIQUID : ROLE_NONE, EVIDENCE_COLLISION_LAYER,
                         "IntGrid value", value};
    if (verdict.role || words_include(value, "rock, brick, block"))
        return (Verdict){ROLE_WALL, EVIDENCE_COLLISION_LAYER, "IntGrid value", value};
    if (words_include(value, "floor, ground, grass, path, road, sand"))
        return (Verdict){ROLE_GROUND, EVIDENCE_COLLISION_LAYER, "IntGrid value", value};
    return (Verdict){ROLE_WALL, is_in_walls ? EVIDENCE_COLLISION_LAYER : EVIDENCE_LAST_RESORT,
                     "IntGrid layer", layer->parent->id};
}

/* `name` is that of a shape, whose name says what it is if it has no class. */
static Verdict judge_own_marks(const GArray *properties, Name class_name, Name name)
{
    Verdict verdict = judge_properties(properties);
    if (verdict.noun && verdict.role != ROLE_WALL)
        return verdict;
    Verdict named = class_name ? judge_class(class_name, "class") : judge_class(name, "name");
    return named.role ? named : verdict;
}

Verdict judge_by_convention(Candidate candidate)
{
    const Node *layer = candidate.layer;
    const Node *object = candidate.object;
    const Tile *tile = candidate.tile;
    if (!object && layer->tile_layer.holds_values)
        return judge_value(layer, tile->class_name);
    Verdict own = object ? judge_own_marks(object->properties, object->class_name,
                                           object->kind == NODE_SHAPE ? object->id : NULL)
                         : judge_own_marks(tile->properties, tile->class_name, NULL);
    Verdict of_layer = judge_layer(layer);
    if (own.noun && own.role != ROLE_WALL)
        return own;
    if (of_layer.role)
        return of_layer;
    if (scrolls_apart(layer) || g_strcmp0(of_layer.noun, "layer") == 0)
        return (Verdict){0};
    if (own.role || of_layer.noun)
        return own;

    bool is_backdrop = layer_called(layer, BACKDROP) != NULL;
    if (tile && tile->contours)
        return (Verdict){ROLE_WALL, is_backdrop ? EVIDENCE_LAST_RESORT : EVIDENCE_MARK,
                         "tile shapes"};
    const Node *walls = layer_called(layer, "wall, blocking, bound, boundar*, barrier");
    const Node *ground = layer_called(layer, "platform, ground, terrain, floor");
    if (is_backdrop || (!walls && !ground))
        return (Verdict){0};
    return walls ? (Verdict){ROLE_WALL, EVIDENCE_WALL_LAYER, "layer", walls->id}
                 : (Verdict){ROLE_GROUND,
                             is_called(ground, "platform") ? EVIDENCE_WALL_LAYER
                                                           : EVIDENCE_LAST_RESORT,
                             "layer", ground->id};
}
