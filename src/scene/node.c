#include "scene/node.h"

#include "scene/tile_traits.h"

#include <string.h>

Node *node_create(NodeKind kind, Place place)
{
    Node *node = g_new0(Node, 1);
    node->kind = kind;
    node->place = place;
    node->now = DEFAULT_FIELDS;
    node->parallax = (Vec){1, 1};
    return node;
}

void node_free(Node *node)
{
    for (size_t i = 0; i < node_child_count(node); i++)
        node_free(node_child(node, i));
    g_clear_pointer(&node->children, g_ptr_array_unref);
    g_clear_pointer(&node->variables, g_array_unref);
    g_clear_pointer(&node->aliases, g_array_unref);
    trait_table_unref(node->tile_traits);
    g_clear_pointer(&node->state.tweens, g_array_unref);
    g_clear_pointer(&node->cells, cells_free);
    g_clear_pointer(&node->state.own_tiles, tile_grid_free);
    text_block_free(node->state.own_text);
    g_free(node->state.behaviour_memory);
    g_free(node->state.rule_memory);
    g_free(node);
}

/* Without its children. The copy must still be given a state of its own. */
static Node *copy_alone(const Node *node)
{
    Node *copy = g_memdup2(node, sizeof *node);
    copy->parent = NULL;
    copy->children = NULL;
    copy->variables = variables_copy(node->variables);
    copy->aliases = node->aliases ? g_array_ref(node->aliases) : NULL;
    copy->tile_traits = trait_table_ref(node->tile_traits);
    copy->cells = node->cells ? cells_copy(node->cells) : NULL;
    return copy;
}

Node *node_copy_in_play(const Node *node)
{
    g_assert(node->state.origin);
    Node *copy = copy_alone(node);
    NodeState *state = &copy->state;
    state->behaviour_memory =
        g_memdup2(state->behaviour_memory, node_behaviour_count(node) * sizeof(BehaviourMemory));
    state->rule_memory = g_memdup2(state->rule_memory, node_rule_count(node) * sizeof(RuleMemory));
    state->tweens = state->tweens ? g_array_copy(state->tweens) : NULL;
    if (state->own_tiles)
        copy->tile_layer.grid = state->own_tiles = tile_grid_copy(state->own_tiles);
    if (state->own_text)
        node_show_text(copy, text_block_content(g_steal_pointer(&state->own_text)));
    for (size_t i = 0; i < node_child_count(node); i++)
        node_add_child(copy, node_copy_in_play(node_child(node, i)));
    return copy;
}

Node *node_copy(const Node *node, bool is_for_play)
{
    g_assert(!node->state.origin);
    Node *copy = copy_alone(node);
    if (is_for_play) {
        copy->state.origin = node;
        copy->state.heading = vec_is_zero(node->facing) ? (Vec){1, 0} : node->facing;
        copy->state.behaviour_memory = g_new0(BehaviourMemory, node_behaviour_count(node));
        copy->state.rule_memory = g_new0(RuleMemory, node_rule_count(node));
    }
    for (size_t i = 0; i < node_child_count(node); i++)
        node_add_child(copy, node_copy(node_child(node, i), is_for_play));
    return copy;
}

/* What each copy takes besides the node itself. Names go into its identity. */
static size_t extra_bytes(const Node *node)
{
    const Cells *cells = node->cells;
    size_t texts = 0;
    for (size_t i = 0; i < node_variable_count(node); i++)
        texts +=
            node_variable(node, i)->value.text ? strlen(node_variable(node, i)->value.text) : 0;
    return texts +
           (cells ? cells->words_per_row * (size_t)cells->size.height * sizeof(uint64_t) : 0) +
           node_variable_count(node) * sizeof(Variable) +
           node_rule_count(node) * sizeof(RuleMemory) +
           node_behaviour_count(node) * sizeof(BehaviourMemory) +
           (node->id ? strlen(node->id) : 0) + (node->template ? strlen(node->template) : 0);
}

size_t node_weight(const Node *node)
{
    size_t weight = 1 + extra_bytes(node) / sizeof *node;
    for (size_t i = 0; i < node_child_count(node); i++)
        weight += node_weight(node_child(node, i));
    return weight;
}

void node_become_map(Node *node, const Map *map)
{
    node->kind = NODE_MAP;
    node->map = map;
    node->now.width = map->bounds.right - map->bounds.left;
    node->now.height = map->bounds.bottom - map->bounds.top;
}

void node_qualify(Node *node, const char *qualifier)
{
    node->qualifier = qualifier;
    for (size_t i = 0; i < node_child_count(node); i++)
        node_qualify(node_child(node, i), qualifier);
}

void node_add_child(Node *parent, Node *child)
{
    if (!parent->children)
        parent->children = g_ptr_array_new();
    g_ptr_array_add(parent->children, child);
    child->parent = parent;
}

void node_prune(Node *node)
{
    int kept = 0;
    for (size_t i = 0; i < node_child_count(node); i++) {
        Node *child = node_child(node, i);
        if (child->state.is_removed) {
            node_free(child);
        } else {
            node_prune(child);
            node->children->pdata[kept++] = child;
        }
    }
    if (node->children)
        g_ptr_array_set_size(node->children, kept);
}

const Behaviour *node_find_behaviour(const Node *node, BehaviourKind kind)
{
    for (size_t i = 0; i < node_behaviour_count(node); i++)
        if (node_behaviour(node, i)->kind == kind)
            return node_behaviour(node, i);
    return NULL;
}

const Behaviour *node_find_feet(const Node *node)
{
    for (size_t i = 0; i < node_behaviour_count(node); i++)
        if (node_behaviour(node, i)->kind == BEHAVIOUR_PLATFORMER ||
            node_behaviour(node, i)->kind == BEHAVIOUR_PACE)
            return node_behaviour(node, i);
    return NULL;
}

Variable *node_find_variable(const Node *node, Name name)
{
    return variables_find(node->variables, name);
}

const NamedAnimation *node_find_animation(const Node *node, Name name)
{
    const GArray *named = node->kind == NODE_SPRITE ? node->sprite.named : NULL;
    for (guint i = 0; named && i < named->len; i++)
        if (g_array_index(named, NamedAnimation, i).name == name)
            return &g_array_index(named, NamedAnimation, i);
    return NULL;
}

const NamedAnimation *node_default_animation(const Node *sprite)
{
    const GArray *named = sprite->sprite.named;
    for (guint i = 0; i < named->len; i++)
        if (!g_array_index(named, NamedAnimation, i).condition)
            return &g_array_index(named, NamedAnimation, i);
    return &g_array_index(named, NamedAnimation, 0);
}

void node_add_variable(Node *node, Variable variable)
{
    if (!node->variables)
        node->variables = variables_create();
    variables_add(node->variables, variable);
}

void node_set_look(Node *sprite, const Node *look)
{
    sprite->sprite.look = look;
    sprite->sprite.animation = look->sprite.animation;
    sprite->sprite.name = NULL;
}

void node_set_text(Node *text, const char *content)
{
    g_assert(text->kind == NODE_TEXT);
    text->text.content = NULL;
    if (text->state.own_text && strcmp(content, text_block_content(text->state.own_text)) == 0)
        return;
    text->state.letters_shown = 0;
    node_show_text(text, content);
}

void node_show_text(Node *text, const char *content)
{
    TextStyle style = *text->text.style;
    style.is_partial = text->text.reveal != NULL;
    style.letters = floor_to_int(text->state.letters_shown);
    TextBlock *block = text_block_create(content, &style); /* `content` may be the old block's */
    text_block_free(text->state.own_text);
    text->text.block = text->state.own_text = block;
    text->now.width = text_block_size(block).x;
    text->now.height = text_block_size(block).y;
}

bool node_answers_to(const Node *node, Name name)
{
    return node->id == name || node->template == name || names_contain(node->tags, name) ||
           (node->aliases && names_contain((const Name *)node->aliases->data, name));
}

bool node_answers_to_any(const Node *node, const Name *names)
{
    for (; names && *names; names++)
        if (node_answers_to(node, *names))
            return true;
    return false;
}

bool node_collides_as(const Node *node, const Name *names)
{
    if (node->kind == NODE_LAYER || node->kind == NODE_TILE_LAYER || node->kind == NODE_MAP)
        return node_is_level_of_world(node) && names_contain(names, node->id);
    return node_answers_to_any(node, names) || (node->parent && node->parent->kind == NODE_LAYER &&
                                                node_answers_to_any(node->parent, names));
}

bool node_encloses(const Node *outer, const Node *inner)
{
    return inner && (inner == outer || node_encloses(outer, inner->parent));
}

Direction node_facing(const Node *node)
{
    Vec heading = node->state.heading;
    if (fabs(heading.x) >= fabs(heading.y) - EPSILON)
        return heading.x < 0 ? LEFT : RIGHT;
    return heading.y < 0 ? UP : DOWN;
}

bool node_is_steered(const Node *node)
{
    return node_has_behaviour(node, 1U << BEHAVIOUR_WALK | 1U << BEHAVIOUR_PLATFORMER |
                                        1U << BEHAVIOUR_STEER | 1U << BEHAVIOUR_STEP);
}

bool node_is_object(const Node *node)
{
    return node->parent && node->parent->kind == NODE_LAYER && node->kind != NODE_LAYER &&
           node->kind != NODE_TILE_LAYER && node->kind != NODE_IMAGE_LAYER;
}

const char *node_kind_name(NodeKind kind)
{
    static const char *const names[NODE_KIND_COUNT] = {
        [NODE_GROUP] = "group",
        [NODE_RECT] = "rect",
        [NODE_ELLIPSE] = "ellipse",
        [NODE_SPRITE] = "sprite",
        [NODE_TEXT] = "text",
        [NODE_AUTOMATON] = "automaton",
        [NODE_MAP] = "map",
        [NODE_LAYER] = "layer",
        [NODE_TILE_LAYER] = "tile-layer",
        [NODE_IMAGE_LAYER] = "image-layer",
        [NODE_TILE_OBJECT] = "tile-object",
        [NODE_SHAPE] = "shape",
        [NODE_MARKER] = "marker",
    };
    return names[kind];
}

void node_visit(Node *node, void (*visit)(Node *node, void *context), void *context)
{
    visit(node, context);
    for (size_t i = 0; i < node_child_count(node); i++)
        node_visit(node_child(node, i), visit, context);
}

bool node_is_shown(const Node *node)
{
    return !node || (node->now.visible && node_is_shown(node->parent));
}

bool node_is_fixed(const Node *node)
{
    return node && (node->is_fixed || node_is_fixed(node->parent));
}
