#include "app/app.h"

#include "app/expectations.h"
#include "app/loop.h"
#include "app/results.h"
#include "base/error.h"
#include "export/png_renderer.h"
#include "host/signals.h"
#include "load/recognise.h"

/* So that a driver's window does not open at one size and leap to another. */
enum { FIRST_MESSAGE_US = 250000 };

static const ReplayStep *last_step(const Replay *replay)
{
    const GArray *steps = replay ? replay->steps : NULL;
    return steps && steps->len ? &g_array_index(steps, ReplayStep, steps->len - 1) : NULL;
}

static bool load_replay(Player *player, GError **error)
{
    const PlayOptions *options = player->options;
    g_autoptr(Faults) faults = faults_create();
    Replay *replay = player->replay = replay_read(options->replay, faults);
    for (size_t i = 0; i < faults_count(faults); i++)
        event_log_say(player->log, "%s", faults_get(faults, i)->line);
    if (!replay)
        return fail(error, "%s cannot be replayed", options->replay);
    Walk *walk = &player->walk;
    for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++)
        if (replay->walk.given[setting] &&
            (!walk->given[setting] || (setting == WALK_MODE && walk->mode == WALK_AUTO)))
            walk_set(walk, setting, replay->walk.given[setting]);
    const ReplayStep *last = last_step(replay);
    if (last &&
        (last->kind == REPLAY_BREAK || (last->kind == REPLAY_QUIT && options->ticks == TICK_NEVER)))
        player->last_tick = MIN(player->last_tick, last->tick);
    return true;
}

/* Only a person at a window gets a different game each time. */
static uint64_t choose_seed(const PlayOptions *options, const Replay *replay)
{
    if (options->seed >= 0)
        return (uint64_t)options->seed;
    if (replay)
        return replay->seed;
    return options->is_headless || options->is_lockstep ? 0 : g_random_int();
}

/* A level with a mistyped root may be mended by a save, but a tileset will never become a level. */
static bool is_wrong_file(const Player *player)
{
    const Fault *fault = faults_first_error(session_faults(player->session));
    if (player->driver || !fault || fault->kind != FAULT_WRONG_FILE)
        return false;
    FileRole role = recognise(player->options->path).role;
    return role == FILE_LEVEL_PART || role == FILE_OF_A_PROJECT;
}

/* The level is loaded before the window opens, since it decides the window's size. */
static bool begin(Driving *driving, uint64_t seed, bool follows_saves, GError **error)
{
    Player *player = driving->player;
    Presenter *presenter = &player->presenter;
    const PlayOptions *options = player->options;
    if (!options->is_headless && !display_open(&presenter->desktop, error))
        return false;
    if (options->folder)
        surveys_add_folder(session_surveys(player->session), options->folder);
    if (options->path)
        session_open(player->session, options->path,
                     options->level || !player->replay ? options->level : player->replay->level);
    else
        driver_open_blank(player->driver);
    if (!options->path && !options->is_headless)
        presenter->frame_due = g_get_monotonic_time() + FIRST_MESSAGE_US;
    player_take_events(player);
    loop_await_load(player);

    /* The log has the mode that was chosen, so that a replay does not depend on the guess. */
    const Load *load = session_load(player->session);
    Walk logged = player->walk;
    if (load && load->scene->walk_mode != WALK_OFF)
        walk_set(&logged, WALK_MODE, WALK_MODES[load->scene->walk_mode]);
    event_log_describe_run(player->log, seed, session_kept(player->session), &logged,
                           session_source(player->session)->level);

    if (!load && (!follows_saves || is_wrong_file(player)))
        return fail(error, "%s cannot be played", options->path);
    if (player->replay && player->replay->has_hash &&
        player->replay->hash != (load ? load->hash : 0))
        event_log_say(
            player->log,
            "%s: warning: the log was recorded on another version of the level, so play may differ",
            options->replay);
    if (!results_may_write(player, error) ||
        !presenter_open(presenter, loop_alarms(driving), error) ||
        (options->record && !event_log_record(player->log, options->record, error)))
        return false;
    player_take_events(player);
    loop_await_play(player);
    if (presenter->frame_due == 0)
        player_draw(player);
    player_advance(player, 0);
    return true;
}

/* Whoever reads `quit` may count on the files being there. */
static bool finish(Player *player, GError **error)
{
    signals_take_request();
    if (!session_wants_level(player->session)) { /* or else a signal has ended the wait for it */
        session_catch_up(player->session);
        player_take_events(player);
        loop_await_play(player);
    }
    if (session_wants_level(player->session) && player->driver &&
        driver_status(player->driver)->stage != DRIVER_IDLE)
        driver_interrupt(player->driver);
    const GError *failure = player->driver ? driver_status(player->driver)->failure : NULL;
    bool is_well = !failure || fail(error, "%s", failure->message);
    keeper_write(&player->keeper);
    results_save_clip(player, g_get_monotonic_time());
    is_well = results_write(player, is_well ? error : NULL) && is_well;
    event_log_input(player->log, session_tick(player->session), &(InputEvent){.kind = INPUT_QUIT});

    const ReplayStep *stop = last_step(player->replay);
    if (is_well && stop && stop->kind == REPLAY_BREAK && !replay_next(player->replay) &&
        stop->tick < player->options->ticks)
        return fail(error, "%s:%d: the replay stops at tick %" G_GINT64_FORMAT ": %s",
                    stop->place.file, stop->place.line, stop->tick, stop->reason);
    return is_well && expectations_check(player, error);
}

static bool play(Player *player, GError **error)
{
    const PlayOptions *options = player->options;
    bool follows_saves =
        options->is_driven || !options->is_headless || player->last_tick == TICK_NEVER;
    uint64_t seed = choose_seed(options, player->replay);
    LoadOptions loading = {.walk = &player->walk, .draw_map = render_map_as_image};
    if (options->is_driven)
        loading.search = driver_search_path();
    player->session = session_create(&loading, seed);
    player->level = live_level_create(follows_saves);
    asset_cache_confine(live_level_assets(player->level), root_given(options->root));
    player->presenter = presenter_start(options, player->session, player->log);
    player->browser = browser_start(options, player->session, player->presenter.viewer);
    player->keeper = keeper_start(player->log);
    player->filming.awaits_driver = !options->path;
    Driving driving = options->is_driven ? driving_start(player) : (Driving){player};

    bool has_begun = begin(&driving, seed, follows_saves, error);
    if (has_begun)
        loop_run(&driving, follows_saves);
    bool is_well = has_begun && finish(player, error);

    live_level_stop_watching(player->level);
    filming_release(&player->filming);
    reach_watch_release(&player->reach);
    browser_release(&player->browser);
    presenter_release(&player->presenter);
    keeper_release(&player->keeper);
    load_free(player->replaced);
    session_free(player->session);
    live_level_free(player->level);
    g_clear_pointer(&driving.inbox, inbox_free);
    g_clear_pointer(&player->driver, driver_free);
    g_free(player->announced_walk);
    return is_well;
}

bool app_run(const PlayOptions *given, GError **error)
{
    PlayOptions options = *given;
    options.is_headless |= given->is_lockstep && !display_exists();
    Player player = {&options, event_log_create(options.events, options.is_driven),
                     .last_tick = options.ticks, .walk = options.walk};
    bool is_well = (!options.replay || load_replay(&player, error)) && play(&player, error);
    replay_free(player.replay);
    return event_log_close(player.log, is_well ? error : NULL) && is_well;
}

bool app_has_left_a_thread(void)
{
    return !scouts_have_ended();
}
