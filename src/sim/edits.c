#include "sim/edits.h"

#include "sim/behaviours.h"
#include "sim/obstacles.h"
#include "sim/rules.h"
#include "sim/tick_budget.h"

static void note_edit(Sim *sim)
{
    sim->has_edits = sim->has_changed = true;
    sim->is_still = false;
}

GPtrArray *sim_select(Sim *sim, Name name)
{
    Context context = {.sim = sim};
    g_autoptr(GPtrArray) nodes = world_select(&context, (Name[]){name, NULL});
    if (nodes->len < 2 || !sim->needs_tidying)
        return g_steal_pointer(&nodes);
    sim_tidy(sim); /* which puts the new ones in their order */
    return world_select(&context, (Name[]){name, NULL});
}

Node *sim_find(Sim *sim, uint64_t serial)
{
    Node *node = world_by_serial(sim, serial);
    return node && node->parent && !node->state.is_removed ? node : NULL;
}

bool sim_has_room(Sim *sim, const Node *written, size_t count)
{
    size_t weight = count * node_weight(written);
    if (sim->weight + weight > sim->most_weight) /* the removed count until they are freed */
        sim_tidy(sim);
    return sim->weight + weight <= sim->most_weight;
}

Node *sim_add(Sim *sim, const Node *written, Node *parent, GError **error)
{
    sim_has_room(sim, written, 1);
    note_edit(sim);
    return world_add(sim, written, parent, error);
}

void sim_remove(Sim *sim, Node *node)
{
    world_remove(sim, node);
    note_edit(sim);
}

void sim_rename(Sim *sim, Node *node, Name id)
{
    name_index_note_loss(sim->by_name, node->id);
    node->id = id;
    world_list_by_name(sim, node, id);
    if (node_collides_as(node, (const Name *)sim->scene->colliders->pdata))
        bodies_add(sim->bodies, node, true);
    sim->needs_tidying = true;
}

void sim_note_change(Sim *sim, Node *node, Vec was_at)
{
    behaviours_restart_from_here(node, was_at);
    world_changed(sim, node, true);
    note_edit(sim);
}

void sim_note_scene_change(Sim *sim, bool is_structural)
{
    sim->needs_tidying |= is_structural;
    sim->has_stale_names |= is_structural;
    note_edit(sim);
}

void sim_lend_name(Sim *sim, Name name, Node *node)
{
    name_index_forget(sim->by_name, name);
    if (node)
        world_list_by_name(sim, node, name);
}

GPtrArray *sim_perform(Sim *sim, const Rule *rule, Node *self)
{
    tick_budget_begin(sim);
    guint count = sim->nodes->len;
    Context context = context_of(sim, self);
    actions_run(&context, rule, 0);
    tick_budget_end(sim);
    sim->current_place = &sim->scene->root->place; /* the caller may free the rule */
    note_edit(sim);

    g_assert(sim->nodes->len >= count); /* actions only append to the list */
    GPtrArray *spawned = g_ptr_array_new();
    for (guint i = count; i < sim->nodes->len; i++) {
        Node *node = sim->nodes->pdata[i];
        if (node->state.was_spawned && !node->state.is_removed)
            g_ptr_array_add(spawned, node);
    }
    return spawned;
}

size_t sim_node_count(const Sim *sim)
{
    return sim->nodes->len;
}

bool sim_has_camera(const Sim *sim)
{
    return sim->camera_owner && !sim->camera_owner->state.is_removed;
}
