/* The walker as the person at the window meets it: turning it on and off, and what it says. */
#include "player/collision_overlay.h"
#include "player/run.h"

char *run_describe_walk(const Run *run)
{
    static const char *const modes[] = {[WALK_OFF] = "",
                                        [WALK_TOP_DOWN] = "Top-down walk (M for platform). ",
                                        [WALK_PLATFORM] = "Platform walk (M for top-down). "};
    const Scene *scene = live_level_scene(run->level);
    if (!scene || !scene->walls || (scene->walk_mode == WALK_OFF && !run->shows_collision))
        return NULL;
    g_autofree char *jump = jump_trail_measure(&run->trail, scene->tile);
    return g_strconcat(jump ? jump : "", jump ? "\n" : "", modes[scene->walk_mode], scene->walls,
                       NULL);
}

void run_mark_play(void *context, Stage *stage, const View *view)
{
    Run *run = context;
    const Scene *scene = live_level_scene(run->level);
    Transform to_view = view_through_camera(view, scene);
    if (run->sim && run->shows_collision &&
        !collision_overlay_draw(stage, run->sim, scene, &to_view))
        viewer_notify(run->viewer, "Zoom in to see what collides", g_get_monotonic_time());
    if (scene->walk_mode == WALK_PLATFORM)
        jump_trail_draw(&run->trail, stage, &to_view);
}

void run_announce_walk(Run *run)
{
    const Scene *scene = live_level_scene(run->level);
    g_autofree char *line = NULL;
    if (scene->walk_mode != WALK_OFF)
        line = g_strdup_printf("%s: %s walk. %s", live_level_path(run->level),
                               WALK_MODES[scene->walk_mode], scene->walls);
    else if (run->walk.mode != WALK_OFF)
        line = g_strdup_printf(
            "%s: warning: only a Tiled or LDtk level can be walked; a scene has its own controls",
            live_level_path(run->level));
    if (line && g_strcmp0(line, run->announced_walk) != 0)
        run_say(run, line);
    g_free(run->announced_walk);
    run->announced_walk = g_steal_pointer(&line);
}

/* The walls and the walker are made by the loader, so the level is loaded again. */
void run_set_walk(Run *run, WalkMode mode)
{
    const Scene *scene = live_level_scene(run->level);
    if (!scene || !scene_is_editors(scene))
        return;
    run->walk.mode = mode;
    run->viewer->camera.was_moved = false;
    jump_trail_clear(&run->trail);
    run_load_again(run);
    event_log_walk(run->log, run->tick, live_level_scene(run->level)->walk_mode);
}

void run_walk_command(Run *run, Command command, int64_t now)
{
    const Scene *scene = live_level_scene(run->level);
    if (command == COMMAND_COLLISION) {
        run->shows_collision = !run->shows_collision;
        run->walk.wants_walls = true;
        if (scene && scene->is_bare_map && !scene->walls)
            run_load_again(run);
    } else if (!scene || !scene_is_editors(scene)) {
        viewer_notify(run->viewer, "Only a Tiled or LDtk level can be walked", now);
    } else if (run_is_replaying(run)) {
        viewer_notify(run->viewer, "The replay is in control", now);
    } else if (scene->walk_mode == WALK_OFF) {
        run_set_walk(run, run->last_walk_mode == WALK_OFF ? WALK_AUTO : run->last_walk_mode);
    } else if (command == COMMAND_WALK) {
        run->last_walk_mode = run->walk.mode;
        run_set_walk(run, WALK_OFF);
    } else {
        run_set_walk(run, scene->walk_mode == WALK_PLATFORM ? WALK_TOP_DOWN : WALK_PLATFORM);
    }
}
