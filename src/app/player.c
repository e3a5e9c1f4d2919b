#include "app/player.h"

#include "viewer/walk_words.h"

void player_draw(Player *player)
{
    presenter_draw(&player->presenter, player->is_paused, filming_records_clip(&player->filming));
    browser_note_frame(&player->browser);
    if (player->driver)
        driver_note_frame(player->driver);
    g_clear_pointer(&player->replaced, load_free);
}

/* An error is repeated for as long as it lasts, but a warning is given once. */
static void report_faults(Player *player, const Faults *faults, int64_t now)
{
    bool has_warned = false;
    for (size_t i = 0; i < faults_count(faults); i++) {
        const Fault *fault = faults_get(faults, i);
        bool is_warning = fault->severity == SEVERITY_WARNING;
        if (is_warning && faults_contain(session_faults(player->session), fault))
            continue;
        event_log_fault(player->log, session_tick(player->session), fault);
        if (is_warning && !has_warned)
            viewer_notify(player->presenter.viewer, fault->line, now);
        has_warned |= is_warning;
    }
}

/* Says on stderr how the level is walked, if that is new. */
static void announce_walk(Player *player, const Scene *scene, const char *path)
{
    g_autofree char *line = NULL;
    g_autofree char *start = walker_describe_start(scene);
    if (scene->walk_mode != WALK_OFF)
        line = g_strdup_printf("%s: %s walk. %s %s", path, WALK_MODES[scene->walk_mode],
                               scene->walls, start);
    else if (player->walk.mode != WALK_OFF)
        line = g_strdup_printf(
            "%s: warning: only a Tiled or LDtk level can be walked; a scene has its own controls",
            path);
    if (line && g_strcmp0(line, player->announced_walk) != 0)
        event_log_say(player->log, "%s", line);
    g_free(player->announced_walk);
    player->announced_walk = g_steal_pointer(&line);
}

static void log_entry(Player *player, const char *path, uint64_t hash)
{
    event_log_level(player->log, session_tick(player->session), "entered", path, hash,
                    session_scene(player->session));
    if (player->replay && !replay_enter(player->replay, hash))
        event_log_say(
            player->log,
            "%s: warning: the log was recorded on another version of %s, so play may differ",
            player->options->replay, path);
}

/* This waits for the game's first scene, which may give it an id. */
static void read_kept(Player *player, const Load *load)
{
    const PlayOptions *options = player->options;
    const LoadOptions *source = session_source(player->session);
    GArray *kept = session_kept(player->session);
    player->lacks_kept = false;
    for (guint i = 0; player->replay && i < player->replay->kept->len; i++)
        variables_add(kept, g_array_index(player->replay->kept, Variable, i));
    bool is_scene_file = !source->root && !load->scene->level;
    if (is_scene_file && !player->replay && !options->is_headless && !options->is_lockstep)
        keeper_open(&player->keeper, source->path, load, kept);
}

void player_poll_level(Player *player, int64_t now)
{
    Session *session = player->session;
    Presenter *presenter = &player->presenter;
    g_autoptr(Load) load = live_level_poll(player->level, session, player->driver, now);
    if (!load)
        return;
    const char *path = presenter->unlogged_path = g_intern_string(session_source(session)->path);
    const Load *base = session_reload_base(session);
    bool was_wanted = session_wants_level(session);
    report_faults(player, load->faults, now);
    if (player->lacks_kept && load->scene)
        read_kept(player, load);
    presenter->viewer->needs_drawing = true;
    presenter->is_stale = !session_swap(session, &load);
    browser_note_level(&player->browser);
    reach_watch_note_load(&player->reach, session, presenter->viewer);
    sidebar_note_load(presenter->viewer->sidebar, session_scene(session));
    if (presenter->is_stale) {
        presenter->unlogged_load = LOAD_FAILED;
    } else {
        uint64_t hash = session_load(session)->hash;
        announce_walk(player, session_scene(session), path);
        presenter_note_new_scene(presenter, base ? base->scene : NULL);
        bool is_same =
            base && was_wanted && hash == base->hash && presenter->unlogged_load != LOAD_FAILED;
        if (was_wanted && player->wanted_for == CAUSE_GO)
            log_entry(player, path, hash);
        else if (!is_same)
            presenter->unlogged_load = base ? LOAD_AGAIN : LOAD_FIRST;
    }
    if (player->is_changing_walk)
        event_log_walk(player->log, session_tick(session), session_scene(session)->walk_mode,
                       player->walk.has_point ? &player->walk.point : NULL);
    player->is_changing_walk = false;
    load_free(player->replaced);
    player->replaced = g_steal_pointer(&load);
    /* So that `loaded` comes before what the level does as it starts. */
    if (was_wanted && presenter->unlogged_load == LOAD_FIRST && presenter->screen &&
        !presenter->window)
        player_draw(player);
}

static void want_level(Player *player, Cause cause)
{
    if (cause == CAUSE_GO && player->presenter.unlogged_load != LOAD_NONE)
        player_draw(player); /* so that the scene being left is in the log */
    if (cause == CAUSE_OPEN) {
        keeper_close(&player->keeper);
        player->lacks_kept = true;
    }
    player->walk.has_point &= cause == CAUSE_RELOAD;
    const GArray *entered = player->replay ? player->replay->entered : NULL;
    /* A replay walks in the mode that was recorded, so that it does not depend on a guess. */
    if (cause == CAUSE_GO && entered && entered->len > 0 && player->walk.mode != WALK_OFF)
        player->walk.mode = MAX(g_array_index(entered, ReplayEntry, 0).walk_mode, WALK_AUTO);
    player->wanted_for = cause;
    int64_t now = g_get_monotonic_time();
    live_level_request(player->level, cause != CAUSE_RELOAD, now);
    if (player->presenter.screen) /* the first level's events must wait for its window */
        player_poll_level(player, now);
}

static void take_event(Player *player, const SessionEvent *event)
{
    Tick tick = session_tick(player->session);
    switch (event->kind) {
    case EVENT_LEVEL_WANTED:
        want_level(player, event->cause);
        break;
    case EVENT_STARTED:
        if (event->cause == CAUSE_RESTART)
            event_log_restart(player->log, tick);
        presenter_note_play_started(&player->presenter);
        break;
    case EVENT_INPUT:
        event_log_input(player->log, tick, &event->input);
        break;
    case EVENT_SOUND:
        presenter_play_sound(&player->presenter, event->sound);
        break;
    case EVENT_KEPT_CHANGED:
        keeper_note(&player->keeper, event->kept, g_get_monotonic_time());
        break;
    case EVENT_OBJECTS_FORGOTTEN:
        keeper_forget_objects(&player->keeper, g_get_monotonic_time());
        break;
    case EVENT_HALTED:
        event_log_faults(player->log, tick, sim_faults(session_sim(player->session)));
        player->presenter.viewer->needs_drawing = true;
        break;
    case EVENT_REPORT:
        break;
    }
    if (player->driver)
        driver_note_event(player->driver, event);
}

static void follow_driver(Player *player, DriverStatus *status)
{
    Presenter *presenter = &player->presenter;
    g_autoptr(Image) icon = g_steal_pointer(&status->new_icon);
    if (icon && presenter->window)
        window_set_icon(presenter->window, icon);
    if (status->fps != presenter->fps)
        presenter->frame_due = 0;
    presenter->fps = status->fps;
    player->is_over |= status->has_quit;
}

void player_take_events(Player *player)
{
    for (SessionEvent event; session_take_event(player->session, &event);)
        take_event(player, &event);
    if (player->driver)
        follow_driver(player, driver_status(player->driver));
    presenter_update(&player->presenter, player->is_paused);
}

void player_set_walk(Player *player, WalkMode mode, const Vec *point)
{
    const Scene *scene = session_scene(player->session);
    if (!scene || !scene->level)
        return;
    player->walk.mode = mode;
    player->walk.has_point = point != NULL;
    player->walk.point = point ? *point : (Vec){0};
    player->is_changing_walk = true;
    player->presenter.viewer->camera.was_moved = false;
    player->presenter.viewer->camera.is_detached = false;
    jump_trail_clear(&player->presenter.viewer->trail);
    session_reload(player->session);
}

static void replay_steps_due(Player *player)
{
    Session *session = player->session;
    for (const ReplayStep *step;
         !session_wants_level(session) && (step = replay_next(player->replay)) &&
         step->tick <= session_tick(session);
         player->replay->taken++) {
        if (step->kind == REPLAY_INPUT)
            session_input(session, step->input);
        else if (step->kind == REPLAY_RESTART)
            session_restart(session);
        else if (step->kind == REPLAY_WALK)
            player_set_walk(player, step->walk_mode, step->has_point ? &step->point : NULL);
        player_take_events(player);
    }
}

static Tick ticks_to_next_step(const Player *player)
{
    const ReplayStep *step = replay_next(player->replay);
    return MIN(player->last_tick, step ? step->tick : TICK_NEVER) - session_tick(player->session);
}

void player_advance(Player *player, Tick ticks)
{
    Session *session = player->session;
    replay_steps_due(player);
    while (ticks > 0 && session_tick(session) < player->last_tick &&
           !session_wants_level(session)) {
        Tick most = filming_take_pictures(&player->filming, &player->presenter);
        most = MIN(most, ticks_to_next_step(player));
        Tick passed = session_advance(session, MIN(ticks, most));
        ticks -= passed;
        filming_pass_ticks(&player->filming, passed);
        player->is_over |= player->filming.failure != NULL;
        if (player->presenter.window && session_scene(session))
            jump_trail_follow(&player->presenter.viewer->trail, session_scene(session));
        player_take_events(player);
        replay_steps_due(player);
    }
}

Tick player_idle_ticks(const Player *player)
{
    const Sim *sim = session_sim(player->session);
    if (sim && !sim_is_still(sim))
        return 1;
    return MIN(ticks_to_next_step(player), filming_idle_ticks(&player->filming));
}
