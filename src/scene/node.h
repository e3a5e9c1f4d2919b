/* One node of the scene graph. A loader builds "written" nodes, which hold what the file says and
 * never change. Play works on copies of them. A copy shares its original's definition, changes its
 * own values, and keeps the rest of what happens to it in its NodeState.
 *
 * A node frees its children, its variables, its cells and what its state owns. All else that it
 * points to belongs to its scene. */
#pragma once

#include "asset/outline.h"
#include "asset/text_block.h"
#include "scene/automaton.h"
#include "scene/map.h"
#include "scene/property.h"
#include "scene/rule.h"

typedef enum {
    NODE_GROUP,
    NODE_RECT,
    NODE_ELLIPSE,
    NODE_SPRITE,
    NODE_TEXT,
    NODE_AUTOMATON,
    NODE_MAP,
    NODE_LAYER, /* of objects or of other layers */
    NODE_TILE_LAYER,
    NODE_IMAGE_LAYER,
    NODE_TILE_OBJECT,
    NODE_SHAPE,  /* an object that only the editor shows */
    NODE_MARKER, /* stands where something could not be loaded */
    NODE_KIND_COUNT,
} NodeKind;

/* The side of a marker for something whose size is not known. */
enum { MARKER_SIDE = 32 };

typedef struct {
    Name name;
    const Animation *animation;
    const Formula *condition; /* it shows while this holds; NULL if it has none */
} NamedAnimation;

/* The part of a node that collides, in its own pixels. */
typedef struct {
    bool is_round, has_box;
    Box box;
} HitArea;

/* Whether a map's object is as it was left when the map is entered again. */
typedef enum {
    REMEMBER_AS_PARENT,
    REMEMBER_NEVER,
    REMEMBER_IN_RUN,
    REMEMBER_BETWEEN_RUNS
} Remembering;

/* Which animation a sprite would choose by itself, and whether a rule has chosen another. */
typedef struct {
    Name of_gait;          /* idle, walk, jump or climb; NULL if it does not walk */
    Name own, own_at_rule; /* its own choice now, and when the rule last chose */
    bool is_by_rule;
} AnimationChoice;

/* What only a node in play has. It is all zero in a written node. */
typedef struct {
    const Node *origin; /* the written node that it is a copy of */
    uint64_t serial;    /* unique in a run, and kept by a reload */
    uint64_t leader;    /* the serial of the node whose trail it is part of */
    bool was_spawned, is_removed, is_grounded, is_moving;
    uint32_t slot; /* its place in the document's order, as sim/ last counted it */
    Vec heading;   /* the way that it last moved */
    AnimationChoice animation;
    double letters_shown; /* of a text that appears letter by letter */

    /* It owns these. */
    BehaviourMemory *behaviour_memory;
    RuleMemory *rule_memory;
    GArray *tweens;      /* of RunningTween */
    TextBlock *own_text; /* NULL until play changes the text, and likewise the tiles */
    TileGrid *own_tiles;
} NodeState;

struct Node {
    /* What drawing reads comes first, so that it takes few cache lines. */
    NodeKind kind;
    Blend blend;
    bool is_fixed;             /* to the view, whatever the camera does */
    bool scales_with_parallax; /* it shrinks by its parallax factor, as if far away */
    bool has_tiled_tint;       /* its fill is a layer's tint, which lightens translucent pixels */
    Fields now;   /* its present values. Play changes these, `variables` and `cells`. */
    Vec parallax; /* how fast it scrolls, relative to its parent */
    Node *parent;
    GPtrArray *children; /* NULL until it has one */
    union {
        struct {
            const Animation *animation;
            Tick start;
            Name name;
            const GArray *named; /* of NamedAnimation */
            const Formula
                *frame;       /* unless NULL, an index into `named`, which has each frame alone */
            const Node *look; /* an added sprite whose art it shows instead, unless NULL */
        } sprite;
        struct {
            const TextBlock *block;
            const TextStyle *style;
            const Formula *content; /* NULL if it never changes */
            const Formula *reveal;  /* letters a second; NULL if all show at once */
        } text;
        const Automaton *automaton;
        const Map *map;
        struct {
            bool holds_objects, sorts_by_y;
        } layer;
        struct {
            const Map *map;
            TileGrid *grid;

            bool is_stacked;   /* one of several grids that make up an LDtk layer */
            bool holds_values; /* of an IntGrid, which are not art */
        } tile_layer;
        struct {
            Art art;
            bool repeats_x, repeats_y;
        } image_layer;
        struct {
            const Tile *tile;
            Cell flips;
        } tile_object;
        struct {
            OutlineKind kind;
            Colour line, fill;
            const Projection *projection; /* which slants it, unless NULL */
            bool is_art;                  /* so it shows even where editors' shapes do not */
        } shape;
    };
    GArray *behaviours;        /* of Behaviour, in the order in which they run */
    unsigned behaviour_kinds;  /* a bit for each BehaviourKind among them */
    bool does_more_than_drift; /* one of them is not behaviour_only_drifts */
    GPtrArray *rules;
    const HitArea *hit_area;
    const Formula *visible_if; /* NULL unless a formula decides whether it is visible */
    Vec facing;                /* the heading that it starts with; zero for the right */
    const GArray *points;      /* of Vec: a polygon's or a polyline's corners */
    const GArray *path; /* of Vec: where an entity's point field leads, from where it stands */

    Name id, template, class_name;
    const Name *tags;
    /* More names, which selectors have given it. Copies share these two; see selector.h. */
    GArray *aliases;
    struct TraitTable *tile_traits;
    const Tile *placed_as; /* the tile that a template's copy has replaced, or NULL */
    bool is_one_way;       /* it stops only what comes from above */
    bool takes_object; /* an <object>: a template that adds to a map's object, and replaces none */
    Remembering remembering;
    const GArray *properties; /* of Property */
    uint32_t editor_id;
    Place place;
    const char *qualifier; /* the file that it was included from, as the scene names it */
    const char *identity;  /* the same after a reload; see scene.h */

    GArray *variables;
    Cells *cells;
    NodeState state;
};

Node *node_create(NodeKind kind, Place place);
void node_free(Node *node);

/* A copy of the node and all below it. If `is_for_play`, each copy has the original as its origin
 * and a blank memory. */
Node *node_copy(const Node *node, bool is_for_play);

/* The same for a node in play, with all that has happened to it. */
Node *node_copy_in_play(const Node *node);

/* What a copy costs, counted in nodes. */
size_t node_weight(const Node *node);

/* Makes the node a map, and gives it the map's size. */
void node_become_map(Node *node, const Map *map);

/* Sets `qualifier` on the node and all below it. */
void node_qualify(Node *node, const char *qualifier);

void node_add_child(Node *parent, Node *child);

/* Frees every node below it that is marked as removed. */
void node_prune(Node *node);

static inline size_t node_child_count(const Node *node)
{
    return node->children ? node->children->len : 0;
}

static inline Node *node_child(const Node *node, size_t index)
{
    return node->children->pdata[index];
}

static inline size_t node_behaviour_count(const Node *node)
{
    return node->behaviours ? node->behaviours->len : 0;
}

static inline const Behaviour *node_behaviour(const Node *node, size_t index)
{
    return &g_array_index(node->behaviours, Behaviour, index);
}

/* `kinds` has a bit for each BehaviourKind that is asked about. */
static inline bool node_has_behaviour(const Node *node, unsigned kinds)
{
    return node->behaviour_kinds & kinds;
}

static inline BehaviourMemory *node_behaviour_memory(const Node *node, const Behaviour *behaviour)
{
    return &node->state.behaviour_memory[behaviour - node_behaviour(node, 0)];
}

static inline size_t node_rule_count(const Node *node)
{
    return node->rules ? node->rules->len : 0;
}

static inline const Rule *node_rule(const Node *node, size_t index)
{
    return node->rules->pdata[index];
}

static inline size_t node_variable_count(const Node *node)
{
    return node->variables ? node->variables->len : 0;
}

static inline Variable *node_variable(const Node *node, size_t index)
{
    return &g_array_index(node->variables, Variable, index);
}

/* Each gives NULL if the node has none. */
const Behaviour *node_find_feet(const Node *node); /* its <platformer> or <pace> */
const Behaviour *node_find_behaviour(const Node *node, BehaviourKind kind);
Variable *node_find_variable(const Node *node, Name name);
const NamedAnimation *node_find_animation(const Node *node, Name name);

/* Of a sprite that has named animations: the first without a condition, or else the very first. */
const NamedAnimation *node_default_animation(const Node *sprite);

void node_add_variable(Node *node, Variable variable);

/* Each changes what a node in play shows. The new text replaces any formulas in the old. */
void node_set_look(Node *sprite, const Node *look);
void node_set_text(Node *text, const char *content);

/* Lays out a text node's content, of which only so many letters are drawn if it has a `reveal`. */
void node_show_text(Node *text, const char *content);

/* Whether the name is its id, its template, or one of its tags or aliases. */
bool node_answers_to(const Node *node, Name name);
bool node_answers_to_any(const Node *node, const Name *names);

/* What names mean in a collision. As node_answers_to_any, but the objects in a layer also go by the
 * layer's names. A layer or a map does not collide itself, except a level of a world, by its id. */
bool node_collides_as(const Node *node, const Name *names);

static inline bool node_is_level_of_world(const Node *node)
{
    return node->kind == NODE_MAP && node->map->is_part_of_world;
}

/* Whether it is the other node, or an ancestor of it. */
bool node_encloses(const Node *outer, const Node *inner);

/* On a diagonal it faces left or right. */
Direction node_facing(const Node *node);

/* Whether it has a behaviour that the player's keys control. */
bool node_is_steered(const Node *node);

/* Whether it stands in one of a map's object layers. */
bool node_is_object(const Node *node);

const char *node_kind_name(NodeKind kind);

/* Parents before children, in document order. */
void node_visit(Node *node, void (*visit)(Node *node, void *context), void *context);

/* Each asks the node's ancestors too. */
bool node_is_shown(const Node *node);
bool node_is_fixed(const Node *node);

static inline bool node_is_frozen(const Node *node)
{
    while (node && !node->now.frozen)
        node = node->parent;
    return node != NULL;
}
