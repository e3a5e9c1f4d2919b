#include "sim/world.h"

#include "base/error.h"
#include "scene/depth.h"
#include "sim/mover.h"
#include "sim/obstacles.h"
#include "sim/tick_budget.h"

void world_list_by_name(Sim *sim, Node *node, Name name)
{
    const Node *walker = sim->scene->walker;
    /* The object at which the walker starts may have the walker's name. */
    if (!name || (walker && name == walker->id && node->state.origin != walker))
        return;
    name_index_add(sim->by_name, name, node);
}

static void note_loss(Sim *sim, G_GNUC_UNUSED Node *node, Name name)
{
    name_index_note_loss(sim->by_name, name);
}

static void for_each_name(Sim *sim, Node *node, void (*call)(Sim *sim, Node *node, Name name))
{
    call(sim, node, node->id);
    call(sim, node, node->template);
    for (const Name *tag = node->tags; tag && *tag; tag++)
        call(sim, node, *tag);
    for (guint i = 0; node->aliases && i < node->aliases->len; i++)
        call(sim, node, g_array_index(node->aliases, Name, i));
}

static void list_names(Node *node, void *sim)
{
    for_each_name(sim, node, world_list_by_name);
}

static bool needs_own_body(const Node *node)
{
    for (size_t i = 0; i < node_rule_count(node); i++)
        if (node_rule(node, i)->trigger == TRIGGER_TOUCH &&
            names_contain(node_rule(node, i)->subjects, NAME_SELF))
            return true;
    return mover_can_be_blocked(node);
}

static bool updates_itself(const Node *node)
{
    const GArray *named = node->kind == NODE_SPRITE ? node->sprite.named : NULL;
    for (guint i = 0; named && i < named->len; i++)
        if (g_array_index(named, NamedAnimation, i).condition)
            return true;
    return node->visible_if || node->kind == NODE_AUTOMATON ||
           (node->kind == NODE_SPRITE && node->sprite.frame) ||
           (node->kind == NODE_TEXT && (node->text.content || node->text.reveal));
}

static void list_node(Node *node, void *context)
{
    Sim *sim = context;
    node->state.slot = sim->nodes->len;
    g_ptr_array_add(sim->nodes, node);
    if (sim->by_serial)
        g_hash_table_insert(sim->by_serial, &node->state.serial, node);

    if (node_rule_count(node) > 0)
        g_ptr_array_add(sim->rule_owners, node);
    if (node->kind == NODE_TILE_LAYER)
        g_ptr_array_add(sim->tile_layers, node);
    if (updates_itself(node))
        g_ptr_array_add(sim->self_updating, node);
    if (node_is_level_of_world(node))
        g_ptr_array_add(sim->levels, node);
    if (node->kind == NODE_MAP && !sim->first_map)
        sim->first_map = node;
    if (node_find_behaviour(node, BEHAVIOUR_CAMERA))
        sim->camera_owner = node;
    if (node_find_behaviour(node, BEHAVIOUR_PAUSE))
        g_ptr_array_add(sim->pausers, node);

    bool is_findable = node_collides_as(node, (const Name *)sim->scene->colliders->pdata);
    if (is_findable || needs_own_body(node))
        bodies_add(sim->bodies, node, is_findable);
}

void sim_tidy(Sim *sim)
{
    if (!sim->needs_tidying)
        return;
    sim->needs_tidying = false;
    sim->current_place = &sim->scene->root->place; /* the old one may be freed below */
    if (sim->pauser && sim->pauser->state.is_removed)
        sim->pauser = NULL;
    if (sim->has_stale_names)
        name_index_clear(sim->by_name);
    name_index_drop_lost(sim->by_name);
    node_prune(sim->scene->root);
    sim->weight = node_weight(sim->scene->root);
    g_ptr_array_set_size(sim->nodes, 0);
    g_ptr_array_set_size(sim->rule_owners, 0);
    g_ptr_array_set_size(sim->tile_layers, 0);
    g_ptr_array_set_size(sim->self_updating, 0);
    g_ptr_array_set_size(sim->pausers, 0);
    g_ptr_array_set_size(sim->levels, 0);
    g_clear_pointer(&sim->by_serial, g_hash_table_unref);
    sim->camera_owner = sim->first_map = NULL;
    bodies_clear(sim->bodies);
    node_visit(sim->scene->root, list_node, sim);
    if (sim->has_stale_names)
        node_visit(sim->scene->root, list_names, sim);
    sim->has_stale_names = false;
    name_index_sort(sim->by_name);
    bodies_begin_tick(sim->bodies);
}

Node *world_first_steered(const Sim *sim)
{
    for (guint i = 0; i < sim->nodes->len; i++)
        if (node_is_steered(sim->nodes->pdata[i]) &&
            !((Node *)sim->nodes->pdata[i])->state.is_removed)
            return sim->nodes->pdata[i];
    return NULL;
}

void world_halt(Sim *sim, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (faults_count(sim->faults) == 0)
        faults_error(sim->faults, FAULT_LIMIT, place, "%s; play has stopped", message);
}

static Name name_to_report(const Node *node)
{
    if (node->id || node->template)
        return node->id ? node->id : node->template;
    return node->tags && *node->tags ? *node->tags : node_kind_name(node->kind);
}

void world_report(const Context *context, Report report)
{
    if (context->self && context->self->parent) {
        report.self.name = name_to_report(context->self);
        report.self.serial = context->self->state.serial;
    }
    if (context->other) {
        report.other.name = name_to_report(context->other);
        report.other.serial = context->other->state.serial;
    }
    if (context->sim->reports->len < LIMIT_NODES_IN_PLAY) /* without a driver, they pile up */
        g_array_append_val(context->sim->reports, report);
}

Node *world_add(Sim *sim, const Node *written, Node *parent, GError **error)
{
    int depth = 1;
    for (const Node *above = parent->parent; above; above = above->parent)
        depth++;
    size_t weight = sim->weight + node_weight(written);
    if (weight > sim->most_weight) {
        fail_past_limit(error, "passes the limit of %d spawned nodes", LIMIT_NODES_IN_PLAY);
        return NULL;
    }
    if (depth >= LIMIT_NESTING) {
        fail_past_limit(error, "nests nodes deeper than the limit of %d", LIMIT_NESTING);
        return NULL;
    }
    sim->weight = weight;
    Node *node = scene_spawn(sim->scene, written, parent);
    node_visit(node, list_node, sim);
    node_visit(node, list_names, sim);
    sim->needs_tidying = sim->has_changed = true;
    return node;
}

Node *world_spawn(Sim *sim, Name name, Node *parent, Place place)
{
    const Node *template = scene_template(sim->scene, name);
    if (!template || parent->state.is_removed || faults_count(sim->faults) > 0)
        return NULL;
    g_autoptr(GError) error = NULL;
    Node *node = world_add(sim, template, parent, &error);
    if (error)
        world_halt(sim, place, "spawning \"%s\" %s", name, error->message);
    return node;
}

static void mark_removed(Node *node, void *context)
{
    Sim *sim = context;
    node->state.is_removed = true;
    for_each_name(sim, node, note_loss);
    const Behaviour *trail = node_find_behaviour(node, BEHAVIOUR_TRAIL);
    const GPtrArray *parts = trail ? name_index_find(sim->by_name, trail->trail.template) : NULL;
    for (guint i = 0; parts && i < parts->len; i++)
        if (((Node *)parts->pdata[i])->state.leader == node->state.serial)
            world_remove(sim, parts->pdata[i]);
}

void world_remove(Sim *sim, Node *node)
{
    if (!node->parent || node->state.is_removed)
        return;
    node_visit(node, mark_removed, sim);
    sim->needs_tidying = sim->has_changed = true;
}

static bool charge_for_bodies(Sim *sim)
{
    return tick_budget_spend(sim, STEPS_OF_A_BODY * (1 + bodies_take_work(sim->bodies)));
}

void world_changed(Sim *sim, Node *node, bool has_jumped)
{
    sim->has_changed = true;
    if (node->template)
        node_follow_feet(node);
    bodies_follow(sim->bodies, node, has_jumped);
    charge_for_bodies(sim);
}

const GPtrArray *world_near(Sim *sim, Box box)
{
    const GPtrArray *found = tick_budget_is_spent(sim) ? NULL : bodies_near(sim->bodies, box);
    return charge_for_bodies(sim) ? found : NULL;
}

Node *world_by_serial(Sim *sim, uint64_t serial)
{
    if (!sim->by_serial) {
        sim->by_serial = g_hash_table_new(g_int64_hash, g_int64_equal);
        for (guint i = 0; i < sim->nodes->len; i++)
            g_hash_table_insert(sim->by_serial, &((Node *)sim->nodes->pdata[i])->state.serial,
                                sim->nodes->pdata[i]);
    }
    return g_hash_table_lookup(sim->by_serial, &serial);
}

Vec world_to_parent(const Node *node, Vec distance)
{
    Transform to_scene = node_scene_transform(node->parent);
    Transform to_parent;
    return transform_invert(&to_scene, &to_parent) ? transform_vector(&to_parent, distance)
                                                   : (Vec){0, 0};
}

void world_shift(Node *node, Vec distance)
{
    Vec own = world_to_parent(node, distance);
    node->now.x += own.x;
    node->now.y += own.y;
}

bool world_timer(Sim *sim, double *elapsed, double seconds)
{
    double period = greater(seconds * TICKS_PER_SECOND, 1);
    sim->needs_next_tick = true;
    *elapsed += 1;
    if (*elapsed < period - 1e-6)
        return false;
    *elapsed = lesser(greater(*elapsed - period, 0), 1);
    return true;
}
