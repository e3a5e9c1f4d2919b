#include "sim/snapshot.h"

#include "sim/pause.h"
#include "sim/world.h"

struct Snapshot {
    Scene *scene;
    Node *root;
    Play play;
    Controls controls;
};

Snapshot *snapshot_take(Sim *sim)
{
    g_assert(!world_is_over(sim));
    sim_tidy(sim);
    Scene *scene = sim->scene;
    Snapshot snapshot = {scene, node_copy_in_play(scene->root), scene->play, *sim->controls};
    snapshot.play.contacts = g_array_copy(scene->play.contacts);
    snapshot.play.waiting = g_array_copy(scene->play.waiting);
    return g_memdup2(&snapshot, sizeof snapshot);
}

void snapshot_free(Snapshot *snapshot)
{
    node_free(snapshot->root);
    g_array_unref(snapshot->play.contacts);
    g_array_unref(snapshot->play.waiting);
    g_free(snapshot);
}

static GArray *refill(GArray *array, const GArray *from)
{
    return g_array_append_vals(g_array_set_size(array, 0), from->data, from->len);
}

Sim *snapshot_resume(const Snapshot *snapshot, Controls *controls)
{
    Scene *scene = snapshot->scene;
    Play play = snapshot->play;
    play.contacts = refill(scene->play.contacts, play.contacts);
    play.waiting = refill(scene->play.waiting, play.waiting);
    scene->play = play;
    node_free(scene->root);
    scene->root = node_copy_in_play(snapshot->root);
    *controls = snapshot->controls;
    Sim *sim = sim_create_idle(scene, controls);
    pause_update(sim);
    return sim;
}
