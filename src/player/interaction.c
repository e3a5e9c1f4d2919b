#include "load/recognise.h"
#include "player/run.h"

static void carry_out(Run *run, Command command, int64_t now)
{
    if (command == COMMAND_QUIT && run->viewer->lists_keys)
        command = COMMAND_HELP;
    viewer_command(run->viewer, live_level_scene(run->level), command, now);
    switch (command) {
    case COMMAND_COLLISION:
    case COMMAND_WALK:
    case COMMAND_WALK_MODE:
        run_walk_command(run, command, now);
        break;
    case COMMAND_PAUSE:
        run->is_paused = !run->is_paused;
        break;
    case COMMAND_STEP:
        run->is_paused = true;
        run_advance(run, 1);
        break;
    case COMMAND_RESTART:
        run_restart(run);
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

static void take_input(Run *run, InputEvent *input, int64_t now)
{
    const Scene *scene = live_level_scene(run->level);
    if (input->kind == INPUT_QUIT) {
        run->is_over = true;
        return;
    }
    if (viewer_intercept(run->viewer, scene, input))
        return;
    input->in_scene = camera_to_scene(&run->viewer->camera, input->pointer);
    if (!run_is_replaying(run))
        run_input(run, input);

    if (input_has_pointer(input)) {
        if (!run->driver && (input->kind != INPUT_PRESS || !scene || !scene->uses_key[input->key]))
            viewer_point(run->viewer, input);
    } else if (input->kind == INPUT_PRESS) {
        carry_out(run, shortcuts_find(scene, input), now);
    } else { /* whatever the scene, which may have changed since the press */
        viewer_release(run->viewer, shortcuts_find(NULL, input));
    }
    if (run->audio)
        audio_pause(run->audio, run->is_paused);
}

static void take_repeat(Run *run, const InputEvent *input, int64_t now)
{
    Command command = shortcuts_find(live_level_scene(run->level), input);
    if (command == COMMAND_STEP || command == COMMAND_ZOOM_IN || command == COMMAND_ZOOM_OUT ||
        command == COMMAND_LAYER_ABOVE || command == COMMAND_LAYER_BELOW)
        carry_out(run, command, now);
}

static void take_file(Run *run, const char *path, int64_t now)
{
    Recognition found = recognise(path);
    if (found.role == FILE_LEVEL || (found.role == FILE_IN_DOUBT && found.is_like_a_scene)) {
        run->is_paused = false;
        run_read_kept(run, path);
        run_start_play(run, run_open_level(run, path));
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
            if (!run->driver)
                take_file(run, event.path, now);
            break;
        }
    }
}
