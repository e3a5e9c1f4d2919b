#include "sim/pause.h"

#include "sim/evaluate.h"

const Node *pause_find(Sim *sim)
{
    for (guint i = sim->pausers->len; i-- > 0;) {
        Node *node = sim->pausers->pdata[i];
        Context context = context_of(sim, node);
        if (!node->state.is_removed && !node_is_frozen(node) &&
            holds(&context, node_find_behaviour(node, BEHAVIOUR_PAUSE)->condition))
            return node;
    }
    return NULL;
}

void pause_update(Sim *sim)
{
    const Node *pauser = pause_find(sim);
    sim->needs_next_tick |= pauser != sim->pauser;
    sim->pauser = pauser;
}

/* The clock is stopped, so the node's cooldowns and animation are made to have begun earlier. */
static void age_by_a_tick(Node *node, void *context)
{
    Sim *sim = context;
    for (size_t i = 0; i < node_rule_count(node); i++)
        node->state.rule_memory[i].ready_at--;
    if (node->kind != NODE_SPRITE)
        return;
    Tick next_change = TICK_NEVER;
    animation_index_at(node->sprite.animation, sim->scene->play.age - node->sprite.start--,
                       &next_change);
    sim->has_changed |= next_change != TICK_NEVER && node_is_shown(node);
}

void pause_tick(Sim *sim)
{
    node_visit((Node *)sim->pauser, age_by_a_tick, sim);
}
