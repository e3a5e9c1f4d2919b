#include "app/interaction.h"

#include "app/results.h"
#include "load/recognise.h"

static void walk_command(Player *player, Command command, int64_t now)
{
    const Scene *scene = session_scene(player->session);
    Viewer *viewer = player->presenter.viewer;
    if (command == COMMAND_COLLISION) {
        player->walk.wants_walls = true;
        if (scene && scene->level && !scene->walls)
            session_reload(player->session);
    } else if (!scene || !scene->level) {
        viewer_notify(viewer, "Only a Tiled or LDtk level can be walked", now);
    } else if (replay_next(player->replay)) {
        viewer_notify(viewer, "The replay is in control", now);
    } else if (scene->walk_mode == WALK_OFF) {
        player_set_walk(player,
                        player->last_walk_mode == WALK_OFF ? WALK_AUTO : player->last_walk_mode);
    } else if (command == COMMAND_WALK) {
        player->last_walk_mode = player->walk.mode;
        player_set_walk(player, WALK_OFF);
    } else {
        player_set_walk(player, scene->walk_mode == WALK_PLATFORM ? WALK_TOP_DOWN : WALK_PLATFORM);
    }
}

static void carry_out(Player *player, Command command, int64_t now)
{
    if (command == COMMAND_QUIT && player->presenter.viewer->lists_keys)
        command = COMMAND_HELP;
    viewer_command(player->presenter.viewer, session_scene(player->session), command, now);
    switch (command) {
    case COMMAND_COLLISION:
    case COMMAND_WALK:
    case COMMAND_WALK_MODE:
        walk_command(player, command, now);
        break;
    case COMMAND_PAUSE:
        player->is_paused = !player->is_paused;
        break;
    case COMMAND_STEP:
        player->is_paused = true;
        player_advance(player, 1);
        break;
    case COMMAND_RESTART:
        session_restart(player->session);
        break;
    case COMMAND_SCREENSHOT:
        results_save_screenshot(player, now);
        break;
    case COMMAND_FULL_SCREEN:
        window_toggle_full_screen(player->presenter.window);
        break;
    case COMMAND_QUIT:
        player->is_over = true;
        break;
    default:
        break;
    }
}

static void take_input(Player *player, InputEvent *input, int64_t now)
{
    const Scene *scene = session_scene(player->session);
    if (input->kind == INPUT_QUIT) {
        player->is_over = true;
        return;
    }
    bool has_viewer = !scene || !scene->hides_viewer;
    if (has_viewer && viewer_intercept(player->presenter.viewer, scene, input))
        return;
    input->in_scene = camera_to_scene(&player->presenter.viewer->camera, input->pointer);
    if (!replay_next(player->replay)) {
        session_input(player->session, *input);
        player_take_events(player);
    }

    if (input_has_pointer(input)) {
        if (!player->driver && has_viewer &&
            (input->kind != INPUT_PRESS || !scene || !scene->uses_key[input->key]))
            viewer_point(player->presenter.viewer, input);
    } else if (input->kind == INPUT_PRESS) {
        carry_out(player, shortcuts_find(scene, input), now);
    } else { /* whatever the scene, which may have changed since the press */
        viewer_release(player->presenter.viewer, shortcuts_find(NULL, input));
    }
}

static void take_repeat(Player *player, const InputEvent *input, int64_t now)
{
    Command command = shortcuts_find(session_scene(player->session), input);
    if (command == COMMAND_STEP || command == COMMAND_ZOOM_IN || command == COMMAND_ZOOM_OUT ||
        command == COMMAND_LAYER_ABOVE || command == COMMAND_LAYER_BELOW)
        carry_out(player, command, now);
}

static void take_file(Player *player, const char *path, int64_t now)
{
    Recognition found = recognise(path);
    if (found.role == FILE_LEVEL || (found.role == FILE_IN_DOUBT && found.is_like_a_scene)) {
        player->is_paused = false;
        session_open(player->session, path, NULL);
        return;
    }
    g_autofree char *words = g_strconcat(path, " is not a scene or a map", NULL);
    presenter_notify(&player->presenter, words, now);
}

void interaction_update(Player *player, int64_t now)
{
    for (HostEvent event; !player->is_over && !session_wants_level(player->session) &&
                          host_events_next(player->presenter.events, &event);) {
        switch (event.kind) {
        case HOST_INPUT:
            take_input(player, &event.input, now);
            break;
        case HOST_KEY_REPEAT:
            take_repeat(player, &event.input, now);
            break;
        case HOST_REDRAW:
            player->presenter.viewer->needs_drawing = true;
            break;
        case HOST_FILE_DROPPED:
            if (!player->driver)
                take_file(player, event.path, now);
            break;
        }
        player_take_events(player);
    }
}
