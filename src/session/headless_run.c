#include "session/headless_run.h"

#include "load/shown.h"

static bool add_faults(Faults *faults, const Faults *found)
{
    faults_add_all(faults, found);
    for (size_t i = 0; i < faults_count(found); i++)
        if (fault_spoils_level(faults_get(found, i)))
            return false;
    return true;
}

static bool load_wanted(Session *session, AssetCache *assets, Faults *faults)
{
    g_autoptr(Load) load = game_load(session_game(session), assets, session_source(session));
    return add_faults(faults, load->faults) && session_swap(session, &load);
}

bool headless_run(Session *session, AssetCache *assets, Tick end, bool (*should_stop)(void),
                  Faults *faults)
{
    for (bool is_well = true; is_well && !should_stop();) {
        SessionEvent event;
        if (!session_take_event(session, &event)) {
            if (session_tick(session) >= end)
                return true;
            session_advance(session, end - session_tick(session));
        } else if (event.kind == EVENT_LEVEL_WANTED) {
            is_well = load_wanted(session, assets, faults);
        } else if (event.kind == EVENT_HALTED) {
            is_well = add_faults(faults, sim_faults(session_sim(session)));
        }
    }
    return false;
}
