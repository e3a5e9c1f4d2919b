/* Bounds the work of one tick, which can grow with the cube of the number of nodes. The work is
 * counted in steps, not timed, so play stops at the same place on any machine. A step is about what
 * it takes to look at one node or cell. Once the budget is spent, searches find nothing, and so the
 * tick soon ends. Actions that run between ticks get a budget too; merely looking costs nothing. */
#pragma once

#include "base/limits.h"
#include "sim/world.h"

enum { STEPS_OF_A_BYTE = 4, STEPS_OF_A_BODY = 8, STEPS_OF_A_CONTACT = 64 };

static inline void tick_budget_begin(Sim *sim)
{
    g_assert(!sim->has_budget);
    sim->has_budget = true;
    sim->steps = 0;
    if (sim->reports->len == 0) /* or one of them may hold a text */
        g_string_chunk_clear(sim->texts);
    sim->current_place = &sim->scene->root->place;
    bodies_take_work(sim->bodies);
}

static inline void tick_budget_end(Sim *sim)
{
    g_assert(sim->has_budget);
    sim->has_budget = false;
}

static inline bool tick_budget_is_spent(const Sim *sim)
{
    return sim->has_budget && sim->steps > LIMIT_TICK_STEPS;
}

/* Returns false when the budget is spent, which stops play with a fault at `current_place`. */
static inline bool tick_budget_spend(Sim *sim, int64_t steps)
{
    sim->steps += steps;
    if (tick_budget_is_spent(sim) && faults_count(sim->faults) == 0)
        world_halt(sim, *sim->current_place,
                   "this passes the limit of %d steps in one tick, as when thousands of nodes "
                   "all touch or act on each other",
                   LIMIT_TICK_STEPS);
    return !tick_budget_is_spent(sim);
}
