/* Bounds the work of one tick, which can grow with the cube of the number of nodes. It is counted
 * and not timed, so play stops at the same place on any machine. A step is about what it takes to
 * look at one node or cell. Once they are spent, searches find nothing, and so the tick soon ends.
 */
#pragma once

#include "base/limits.h"
#include "sim/world.h"

enum { STEPS_OF_A_BODY = 8, STEPS_OF_A_CONTACT = 64 };

static inline void effort_begin(Sim *sim)
{
    sim->steps = 0;
    sim->busy_at = &sim->scene->root->place;
}

static inline bool effort_is_spent(const Sim *sim)
{
    return sim->steps > LIMIT_TICK_STEPS;
}

/* False if they are not to be had, which stops play with a fault at `busy_at`. */
static inline bool effort_spend(Sim *sim, int64_t steps)
{
    sim->steps += steps;
    if (effort_is_spent(sim) && faults_count(sim->faults) == 0)
        world_halt(sim, *sim->busy_at,
                   "this passes the limit of %d steps in one tick, as when thousands of nodes "
                   "all touch or act on each other",
                   LIMIT_TICK_STEPS);
    return !effort_is_spent(sim);
}
