#include "load/recognise.h"
#include "player/run.h"

static void restart(Run *run)
{
    Scene *scene = live_level_scene(run->level);
    if (!scene)
        return;
    scene_start(scene);
    event_log_restarted(run->log, run->tick);
}

static void carry_out(Run *run, Command command, int64_t now)
{
    viewer_command(run->viewer, live_level_scene(run->level), command, now);
    switch (command) {
    case COMMAND_PAUSE:
        run->is_paused = !run->is_paused;
        break;
    case COMMAND_STEP:
        run->is_paused = true;
        run_advance(run, 1);
        break;
    case COMMAND_RESTART:
        restart(run);
        break;
    case COMMAND_SCREENSHOT:
        run_save_screenshot(run, now);
        break;
    case COMMAND_FULL_SCREEN:
        window_toggle_full_screen(run->window);
        break;
    case COMMAND_QUIT:
        run->is_over = true;
        break;
    default:
        break;
    }
}

static void take_input(Run *run, const InputEvent *input, int64_t now)
{
    if (input->kind == INPUT_QUIT) {
        run->is_over = true;
        return;
    }
    event_log_input(run->log, run->tick, input,
                    camera_to_scene(&run->viewer->camera, input->pointer));
    controls_apply(&run->controls, input);
    if (input->kind == INPUT_KEY_DOWN)
        carry_out(run, shortcuts_find(live_level_scene(run->level), input), now);
    else if (input->kind == INPUT_KEY_UP) /* whatever the scene, which may have changed since */
        viewer_release(run->viewer, shortcuts_find(NULL, input));
    else
        viewer_point(run->viewer, input);
}

static void take_repeat(Run *run, const InputEvent *input, int64_t now)
{
    Command command = shortcuts_find(live_level_scene(run->level), input);
    if (command == COMMAND_STEP || command == COMMAND_ZOOM_IN || command == COMMAND_ZOOM_OUT)
        carry_out(run, command, now);
}

static void take_file(Run *run, const char *path, int64_t now)
{
    if (recognise_file(path) == FILE_LEVEL) {
        live_level_open(run->level, path);
        run->is_paused = false;
        return;
    }
    g_autofree char *words = g_strconcat(path, " is not a scene or a map", NULL);
    run_say(run, words);
    viewer_notify(run->viewer, words, now);
}

void run_take_events(Run *run, int64_t now)
{
    for (HostEvent event; !run->is_over && host_events_next(run->events, &event);) {
        switch (event.kind) {
        case HOST_INPUT:
            take_input(run, &event.input, now);
            break;
        case HOST_KEY_REPEAT:
            take_repeat(run, &event.input, now);
            break;
        case HOST_REDRAW:
            run->viewer->needs_drawing = true;
            break;
        case HOST_FILE_DROPPED:
            take_file(run, event.path, now);
            break;
        }
    }
}
