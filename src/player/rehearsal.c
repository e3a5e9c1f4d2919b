#include "player/rehearsal.h"

#include "base/limits.h"
#include "load/shown.h"
#include "sim/sim.h"

static bool is_spoilt(const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        if (fault_spoils_level(faults_get(faults, i)))
            return true;
    return false;
}

/* Plays until the time is up or the scene is left. `*hasty` counts departures without a tick. */
static const Action *play(Scene *scene, const Rehearsal *rehearsal, Tick *left, int *hasty,
                          Faults *faults)
{
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create(scene, &controls);
    while (*left > 0 && !sim_departure(sim) && !rehearsal->should_stop()) {
        *left -= sim_advance(sim, sim_is_still(sim) ? *left : 1);
        *hasty = 0;
    }
    if (sim_departure(sim) && ++*hasty > LIMIT_RULE_ROUNDS)
        sim_refuse_departure(sim);
    faults_add_all(faults, sim_faults(sim));
    return sim_departure(sim);
}

Load *rehearse(AssetCache *assets, const Rehearsal *rehearsal, Faults *faults)
{
    g_autoptr(Load) load = load_level(assets, &rehearsal->first);
    g_autoptr(GArray) carried = NULL;
    Random random = {rehearsal->seed};
    Tick left = rehearsal->ticks;
    for (int hasty = 0;;) {
        faults_add_all(faults, load->faults);
        if (!load->scene || is_spoilt(faults))
            return NULL;
        load->scene->play.random = random;
        scene_set_variables(load->scene, carried);
        const Action *departure = play(load->scene, rehearsal, &left, &hasty, faults);
        if (!departure)
            return is_spoilt(faults) || rehearsal->should_stop() ? NULL : g_steal_pointer(&load);

        random = load->scene->play.random;
        g_clear_pointer(&carried, g_array_unref);
        carried = scene_carry_variables(load->scene, departure->leave.carry);
        if (departure->kind == ACTION_RESTART) {
            scene_start(load->scene);
        } else {
            Load *next = load_level(assets, &(LoadOptions){departure->leave.path,
                                                           .draw_map = rehearsal->first.draw_map});
            load_free(load);
            load = next;
        }
    }
}
