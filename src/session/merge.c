#include "session/merge.h"

#include <inttypes.h>
#include <string.h>

#include "scene/depth.h"
#include "scene/identity.h"
#include "scene/tile_edits.h"

typedef struct {
    Scene *fresh;
    const Scene *old;
    GHashTable *successors; /* the new node for each old one that has children */

    /* These are empty until a node is not found in its old position. */
    GHashTable *was_written; /* the identities in the old file */
    GHashTable *played;      /* the old nodes in play, by key */
} Merge;

/* Each spawned instance has the same identities inside it, so its serial goes in front. */
static char *key_of(const Node *node)
{
    const Node *instance = node;
    while (instance->parent && !instance->state.was_spawned)
        instance = instance->parent;
    return g_strdup_printf(
        "%" PRIu64 " %s", instance->state.was_spawned ? instance->state.serial : 0, node->identity);
}

static void note_written(Node *node, void *identities)
{
    g_hash_table_add(identities, (void *)node->identity);
}

static void note_played(Node *node, void *nodes)
{
    g_hash_table_insert(nodes, key_of(node), node);
}

static void merge_values(Node *fresh, const Node *played)
{
    bool has_changed = !fields_equal(&played->now, &played->state.origin->now) ||
                       played->now.has_own_z != played->state.origin->now.has_own_z;
    for (const Field *field = FIELDS; has_changed && field->name; field++)
        if (field_equal(&played->state.origin->now, &fresh->state.origin->now, field))
            field_copy(&fresh->now, &played->now, field);
    for (size_t i = 0; i < node_variable_count(fresh); i++) {
        Variable *variable = node_variable(fresh, i);
        const Variable *written = node_find_variable(played->state.origin, variable->name);
        if (written && values_are_identical(written->value, variable->value))
            variable_set(variable, node_find_variable(played, variable->name)->value);
    }
}

static bool is_same_behaviour(const Behaviour *a, const Behaviour *b)
{
    return a->kind == b->kind && (a->kind != BEHAVIOUR_TWEEN || a->tween.field == b->tween.field);
}

static void merge_memories(Node *fresh, const Node *played)
{
    for (size_t i = 0; i < node_behaviour_count(fresh); i++)
        for (size_t old = 0; old < node_behaviour_count(played); old++)
            if (is_same_behaviour(node_behaviour(fresh, i), node_behaviour(played, old)))
                fresh->state.behaviour_memory[i] = played->state.behaviour_memory[old];
    for (size_t i = 0; i < node_rule_count(fresh); i++)
        for (size_t old = 0; old < node_rule_count(played); old++)
            if (strcmp(node_rule(fresh, i)->identity, node_rule(played, old)->identity) == 0)
                fresh->state.rule_memory[i] = played->state.rule_memory[old];
    fresh->state.tweens = played->state.tweens ? g_array_copy(played->state.tweens) : NULL;
    fresh->state.serial = played->state.serial;
    fresh->state.leader = played->state.leader;
    fresh->state.heading = played->state.heading;
    fresh->state.is_grounded = played->state.is_grounded;
    fresh->state.is_moving = played->state.is_moving;
    fresh->state.animation = played->state.animation;
    fresh->state.letters_shown = played->state.letters_shown;
}

/* Words that a driver has set stay, unless the save has changed the words in the file. A text with
 * formulas shows its last words until it is next worked out. */
static void merge_text(Node *fresh, const Node *played)
{
    const TextBlock *shown = played->state.own_text;
    if (!shown || strcmp(text_block_content(fresh->text.block),
                         text_block_content(played->state.origin->text.block)) != 0)
        return;
    Fields merged = fresh->now;
    if (!played->text.content)
        fresh->text.content = NULL;
    if (!played->text.content || fresh->text.content)
        node_show_text(fresh, text_block_content(shown));
    /* Laying it out has given it a size, which play may have overruled. */
    if (played->now.width != text_block_size(shown).x)
        fresh->now.width = merged.width;
    if (played->now.height != text_block_size(shown).y)
        fresh->now.height = merged.height;
}

static void merge_content(const Scene *scene, Node *fresh, const Node *played)
{
    if (fresh->kind != played->kind)
        return;
    if (fresh->kind == NODE_SPRITE) {
        const NamedAnimation *animation = node_find_animation(fresh, played->sprite.name);
        fresh->sprite.start = played->sprite.start;
        const Node *look = played->sprite.look;
        look = look ? g_hash_table_lookup(scene->added, look->identity) : NULL;
        if (look) {
            node_set_look(fresh, look);
        } else if (animation && fresh->sprite.name == played->state.origin->sprite.name) {
            fresh->sprite.animation = animation->animation;
            fresh->sprite.name = played->sprite.name;
        }
    } else if (fresh->kind == NODE_TEXT) {
        merge_text(fresh, played);
    } else if (fresh->kind == NODE_TILE_LAYER) {
        layer_merge_tiles(fresh, played);
    } else if (fresh->kind == NODE_AUTOMATON &&
               cells_equal(fresh->cells, played->state.origin->cells) &&
               fresh->automaton->density == played->automaton->density) {
        cells_free(fresh->cells);
        fresh->cells = cells_copy(played->cells);
    }
}

/* `likely` is the old node in the same position, or NULL. It is nearly always the one. */
static const Node *find_played(Merge *merge, const Node *fresh, const Node *likely)
{
    if (likely && !likely->state.was_spawned && strcmp(likely->identity, fresh->identity) == 0)
        return likely;
    if (g_hash_table_size(merge->played) == 0) {
        scene_visit_written(merge->old, note_written, merge->was_written);
        node_visit(merge->old->root, note_played, merge->played);
    }
    g_autofree char *key = key_of(fresh);
    return g_hash_table_lookup(merge->played, key);
}

static void merge_tree(Merge *merge, Node *fresh, const Node *likely)
{
    Play *play = &merge->fresh->play;
    const Node *played = find_played(merge, fresh, likely);
    if (played) {
        merge_values(fresh, played);
        merge_memories(fresh, played);
        merge_content(merge->fresh, fresh, played);
        node_follow_feet(fresh);
        if (node_child_count(played) > 0)
            g_hash_table_insert(merge->successors, (void *)played, fresh);
    } else {
        /* What the walker has collected comes back when it goes. */
        bool is_only_viewed = merge->fresh->level && merge->fresh->walk_mode == WALK_OFF;
        fresh->state.is_removed =
            !is_only_viewed && g_hash_table_contains(merge->was_written, fresh->identity);
        fresh->state.serial = fresh->state.is_removed ? 0 : ++play->last_serial;
        if (fresh->kind == NODE_SPRITE)
            fresh->sprite.start = play->age;
    }
    for (size_t i = 0; i < node_child_count(fresh); i++)
        merge_tree(merge, node_child(fresh, i),
                   played && i < node_child_count(played) ? node_child(played, i) : NULL);
}

static void respawn(Node *played, void *context)
{
    Merge *merge = context;
    if (!played->state.was_spawned)
        return;
    const Node *added = g_hash_table_lookup(merge->fresh->added, played->identity);
    const Node *template = added ? added : scene_template(merge->fresh, played->template);
    Node *parent = template ? g_hash_table_lookup(merge->successors, played->parent) : NULL;
    if (!parent)
        return;
    uint64_t last_serial = merge->fresh->play.last_serial;
    Node *fresh = scene_spawn(merge->fresh, template, parent);
    merge->fresh->play.last_serial = last_serial; /* so that later ones do not depend on saves */
    fresh->state.serial = played->state.serial;
    if (played->id != played->state.origin->id) /* a driver named it */
        fresh->id = played->id;
    merge_tree(merge, fresh, NULL);
}

static void note_rules(Node *node, void *rules)
{
    for (size_t i = 0; i < node_rule_count(node); i++)
        g_hash_table_insert(rules, (void *)node_rule(node, i)->identity,
                            (void *)node_rule(node, i));
}

static void merge_waiting(Scene *fresh, const Scene *played)
{
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    scene_visit_written(fresh, note_rules, rules);
    for (guint i = 0; i < played->play.waiting->len; i++) {
        Waiting waiting = g_array_index(played->play.waiting, Waiting, i);
        waiting.rule = g_hash_table_lookup(rules, waiting.rule->identity);
        if (waiting.rule)
            g_array_append_val(fresh->play.waiting, waiting);
    }
}

void merge_play(Scene *fresh, const Scene *played)
{
    if (!fresh->level) /* a bare map has no state that could go astray */
        identities_match(fresh, played);
    Play play = played->play;
    play.contacts =
        g_array_append_vals(fresh->play.contacts, play.contacts->data, play.contacts->len);
    play.waiting = fresh->play.waiting;
    if (!scene_has_viewport(fresh)) /* the walker has gone, and its camera with it */
        play.camera = fresh->play.camera;
    fresh->play = play;
    merge_waiting(fresh, played);

    g_autoptr(GHashTable) was_written = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) played_nodes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) successors = g_hash_table_new(NULL, NULL);
    Merge merge = {fresh, played, successors, was_written, played_nodes};
    merge_tree(&merge, fresh->root, played->root);
    node_visit(played->root, respawn, &merge);
    node_prune(fresh->root);
}
