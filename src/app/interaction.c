#include "app/interaction.h"

#include "app/results.h"
#include "load/recognise.h"
#include "project/settings_store.h"
#include "reach/words.h"

/* If the user has panned or zoomed, it starts in the middle of the window. */
static void start_walking(Player *player)
{
    const Camera *camera = &player->presenter.viewer->camera;
    Vec middle =
        camera_to_scene(camera, (Vec){camera->size.width / 2.0, camera->size.height / 2.0});
    player_set_walk(player, player->last_walk_mode == WALK_OFF ? WALK_AUTO : player->last_walk_mode,
                    camera->was_moved ? &(Vec){round(middle.x), round(middle.y)} : NULL);
}

static void keep_mode(Player *player, const Scene *scene, int64_t now)
{
    Survey *survey = surveys_get(session_surveys(player->session), scene->map_path,
                                 live_level_assets(player->level));
    g_autoptr(GError) error = NULL;
    g_autofree char *path = settings_store_mode(
        scene->map_path, catalogue_folder(survey_catalogue(survey)),
        asset_cache_root(live_level_assets(player->level)), scene->walk_mode, &error);
    g_autofree char *words =
        path ? g_strdup_printf("Stored the mode %s in %s", WALK_MODES[scene->walk_mode], path)
             : g_strdup(error->message);
    presenter_notify(&player->presenter, words, now);
}

static void walk_command(Player *player, Command command, int64_t now)
{
    const Scene *scene = session_scene(player->session);
    Viewer *viewer = player->presenter.viewer;
    if (!scene || !scene->level) {
        viewer_notify(viewer, "Only a Tiled or LDtk level can be walked", now);
    } else if (replay_next(player->replay)) {
        viewer_notify(viewer, "The replay is in control", now);
    } else if (command == COMMAND_KEEP_MODE && scene->walk_mode == WALK_OFF) {
        viewer_notify(viewer, "Press Tab to walk, and M to choose the mode to keep", now);
    } else if (command == COMMAND_KEEP_MODE) {
        keep_mode(player, scene, now);
    } else if (scene->walk_mode == WALK_OFF) {
        start_walking(player);
    } else if (command == COMMAND_WALK) {
        player->last_walk_mode = player->walk.mode;
        player_set_walk(player, WALK_OFF, NULL);
    } else {
        Vec point = player->walk.point;
        player_set_walk(player, scene->walk_mode == WALK_PLATFORM ? WALK_TOP_DOWN : WALK_PLATFORM,
                        player->walk.has_point ? &point : NULL);
        viewer_notify(viewer, "Press K to keep this mode for the whole project", now);
    }
}

/* Walls and doors are looked for only once a tool needs them. */
static void find_for_tool(Player *player, Command command)
{
    const Scene *scene = session_scene(player->session);
    player->walk.wants_walls |= command == COMMAND_COLLISION;
    player->walk.wants_links = true;
    if (scene && scene->level && (command == COMMAND_COLLISION ? !scene->walls : !scene->links))
        session_reload(player->session);
}

static void copy_card(Player *player, int64_t now)
{
    Viewer *viewer = player->presenter.viewer;
    g_autofree char *text = viewer_card_text(viewer, session_scene(player->session));
    viewer_notify(viewer,
                  !text                     ? "Inspect or pin something to copy its card"
                  : display_copy_text(text) ? "Copied the card"
                                            : "The clipboard would not take the card",
                  now);
}

/* Whether the user may go to another level. If not, it says why. */
static bool may_leave(Player *player, int64_t now)
{
    if (player->driver)
        viewer_notify(player->presenter.viewer, "The driver chooses the level", now);
    else if (replay_next(player->replay))
        viewer_notify(player->presenter.viewer, "The replay is in control", now);
    return !player->driver && !replay_next(player->replay);
}

static void toggle_reach(Player *player, int64_t now)
{
    const Scene *scene = session_scene(player->session);
    Viewer *viewer = player->presenter.viewer;
    if (!player->reach.is_on && (!scene || !scene->level)) {
        viewer_notify(viewer, "Only a Tiled or LDtk level can be walked", now);
        return;
    }
    reach_watch_toggle(&player->reach, viewer);
    if (player->reach.is_on)
        viewer_notify(viewer, "Finding what can be reached", now);
}

static void play_route(Player *player, int64_t now)
{
    Viewer *viewer = player->presenter.viewer;
    const Goal *goal = viewer_goal_pointed_at(viewer, session_scene(player->session));
    g_autofree char *words = goal ? reach_describe_goal(viewer->reach, goal) : NULL;
    viewer_notify(viewer, goal ? words : "Press Ctrl+R, and then point at a door or a pickup", now);
    if (goal && goal->route && goal->route->leaves_level)
        viewer_notify(
            viewer, "This route goes through other levels. Open the whole project to play it", now);
    if (!goal || !goal->route || goal->route->leaves_level || !may_leave(player, now))
        return;
    replay_free(player->replay);
    player->replay = reach_watch_replay(player->session, goal->route, viewer->reach->mode);
    player->is_paused = false;
    player_advance(player, 0);
}

void interaction_follow_reach(Player *player, int64_t now)
{
    if (player->replay && !player->options->replay && !replay_next(player->replay))
        g_clear_pointer(&player->replay, replay_free); /* the route has been played */
    g_autofree char *summary = reach_watch_update(
        &player->reach, player->session, asset_cache_root(live_level_assets(player->level)),
        player->presenter.viewer);
    if (summary)
        presenter_notify(&player->presenter, summary, now);
}

static void carry_out(Player *player, Command command, int64_t now)
{
    if (command == COMMAND_QUIT && viewer_close_panel(player->presenter.viewer))
        return;
    if (command >= COMMAND_LEVELS && (player->driver || command != COMMAND_LEVELS) &&
        !may_leave(player, now))
        return;
    browser_command(&player->browser, command, now);
    viewer_command(player->presenter.viewer, session_scene(player->session), command, now);
    switch (command) {
    case COMMAND_COLLISION:
    case COMMAND_INSPECT:
        find_for_tool(player, command);
        break;
    case COMMAND_KEEP_MODE:
    case COMMAND_WALK:
    case COMMAND_WALK_MODE:
        walk_command(player, command, now);
        break;
    case COMMAND_REACH:
        toggle_reach(player, now);
        break;
    case COMMAND_ROUTE:
        play_route(player, now);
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
    case COMMAND_FILM:
        results_toggle_clip(player, now);
        break;
    case COMMAND_FULL_SCREEN:
        window_toggle_full_screen(player->presenter.window);
        break;
    case COMMAND_COPY:
        copy_card(player, now);
        break;
    case COMMAND_QUIT:
        player->is_over = true;
        break;
    default:
        break;
    }
}

/* Returns whether the sidebar took the input. */
static bool offer_to_sidebar(Player *player, const HostEvent *event, int64_t now)
{
    const Scene *scene = session_scene(player->session);
    if (scene && scene->hides_viewer)
        return false;
    SidebarResponse response = viewer_offer_to_sidebar(
        player->presenter.viewer, scene, &event->input, event->kind == HOST_KEY_REPEAT);
    if (response.level && may_leave(player, now))
        browser_choose(&player->browser, response.level);
    if (response.command != COMMAND_NONE)
        carry_out(player, response.command, now);
    return response.is_taken;
}

static void take_input(Player *player, InputEvent *input, bool with_control, int64_t now)
{
    const Scene *scene = session_scene(player->session);
    if (input->kind == INPUT_QUIT) {
        player->is_over = true;
        return;
    }
    bool has_viewer = !scene || !scene->hides_viewer;
    if (has_viewer && viewer_intercept(player->presenter.viewer, scene, input))
        return;
    const Link *door = input->kind == INPUT_PRESS && input->key == KEY_MOUSE_LEFT
                           ? viewer_door_pointed_at(player->presenter.viewer, scene)
                           : NULL;
    if (door && door->to) {
        if (may_leave(player, now))
            session_open_door(player->session, *door);
        return;
    }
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
        carry_out(player, shortcuts_find(scene, input, with_control), now);
    } else { /* whatever the scene, which may have changed since the press */
        viewer_release(player->presenter.viewer, shortcuts_find(NULL, input, false));
    }
}

static void take_repeat(Player *player, const InputEvent *input, bool with_control, int64_t now)
{
    Command command = shortcuts_find(session_scene(player->session), input, with_control);
    if (command == COMMAND_STEP || command == COMMAND_ZOOM_IN || command == COMMAND_ZOOM_OUT ||
        command == COMMAND_LAYER_ABOVE || command == COMMAND_LAYER_BELOW ||
        command == COMMAND_NEXT_LEVEL || command == COMMAND_PREVIOUS_LEVEL)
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

static void take_event(Player *player, HostEvent *event, int64_t now)
{
    Viewer *viewer = player->presenter.viewer;
    switch (event->kind) {
    case HOST_INPUT:
        if (!offer_to_sidebar(player, event, now))
            take_input(player, &event->input, event->with_control, now);
        break;
    case HOST_KEY_REPEAT:
        if (!offer_to_sidebar(player, event, now))
            take_repeat(player, &event->input, event->with_control, now);
        break;
    case HOST_TEXT:
        sidebar_type(viewer->sidebar, session_scene(player->session), event->text);
        viewer->needs_drawing |= sidebar_is_typing(viewer->sidebar);
        break;
    case HOST_REDRAW:
        viewer->needs_drawing = true;
        break;
    case HOST_FILE_DROPPED:
        if (!player->driver)
            take_file(player, event->path, now);
        break;
    }
    player_take_events(player);
}

/* Returns whether it has gone to another level. */
static bool browse(Player *player)
{
    if (player->is_over || !browser_update(&player->browser, !replay_next(player->replay)))
        return false;
    player->is_paused = false;
    player_take_events(player);
    return true;
}

void interaction_update(Player *player, int64_t now)
{
    HostEvents *events = player->presenter.events;
    /* Each level gets its frame, and so its line in the log, before the next key is taken. */
    for (HostEvent event; !browse(player) && !player->is_over &&
                          !session_wants_level(player->session) &&
                          host_events_next(events, &event);)
        take_event(player, &event, now);
    /* The loop may have used up a wake-up that came after the last look for news. */
    browse(player);
    if (player->filming.clip && recorder_is_done(player->filming.clip))
        results_save_clip(player, now);
    host_events_want_text(events, sidebar_is_typing(player->presenter.viewer->sidebar));
}
