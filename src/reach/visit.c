#include "reach/visit.h"

#include "session/headless_run.h"

static bool never(void)
{
    return false;
}

Visit *visit_create(const LoadOptions *scene, AssetCache *assets, GByteArray *keys, Faults *faults)
{
    g_autoptr(Session) session = session_create(&(LoadOptions){0}, 0);
    session_open(session, scene->path, scene->level);
    g_autoptr(GArray) events = route_events(&(Route){keys}, false);
    g_autoptr(Faults) found = faults_create();
    bool is_well = true;
    for (guint i = 0; is_well && i < events->len; i++) {
        const RouteEvent *event = &g_array_index(events, RouteEvent, i);
        is_well = headless_run(session, assets, event->tick, never, found);
        session_input(session, event->input);
    }
    if (!is_well || !headless_run(session, assets, keys->len, never, found)) {
        faults_add_all(faults, found);
        return NULL;
    }
    return g_memdup2(&(Visit){g_steal_pointer(&session)}, sizeof(Visit));
}

void visit_free(Visit *visit)
{
    moment_release(visit->arrival);
    session_free(visit->session);
    g_free(visit);
}
