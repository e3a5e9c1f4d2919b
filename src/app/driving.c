#include "app/driving.h"

#include <unistd.h>

#include "app/results.h"
#include "host/signals.h"

enum {
    FRAME_US = G_USEC_PER_SEC / TICKS_PER_SECOND,
    TURN_US = FRAME_US / 2,     /* after which the window and the clock have their turn */
    COMMANDS_US = 6 * FRAME_US, /* the same for commands, so that few frames show half a batch */
    SILENCE_US = G_USEC_PER_SEC,
};

static Vec to_viewport(void *player, Vec point, bool in_window)
{
    const Presenter *presenter = &((const Player *)player)->presenter;
    Camera camera = in_window ? presenter->viewer->camera : presenter_screenshot_camera(presenter);
    return camera_to_scene(&camera, point);
}

static bool write_picture(void *player, const char *path, GError **error)
{
    return results_write_picture(player, path, error);
}

Driving driving_start(Player *player)
{
    const PlayOptions *options = player->options;
    player->driver = driver_create(&(DriverOptions){
        player->session, live_level_assets(player->level), player->log, options->size,
        player->walk.given[WALK_VIEW] ? player->walk.view : options->size, options->is_lockstep,
        !options->is_headless, to_viewport, write_picture, player});
    return (Driving){player, inbox_create(STDIN_FILENO, &MESSAGE_FORMAT), g_get_monotonic_time(),
                     TIME_NEVER};
}

/* With no window and a set number of ticks, they run as fast as they can. */
static bool is_hurried(const PlayOptions *options)
{
    return options->is_driven && options->is_headless && options->ticks != TICK_NEVER &&
           !options->is_lockstep;
}

bool driver_controls_ticks(const PlayOptions *options)
{
    return options->is_lockstep || is_hurried(options);
}

static DriverStage stage_of(const Driving *driving)
{
    return driving->inbox ? driver_status(driving->player->driver)->stage : DRIVER_IDLE;
}

Tick driving_idle_ticks(const Driving *driving)
{
    const Player *player = driving->player;
    if (stage_of(driving) != DRIVER_STEPPING)
        return stage_of(driving) == DRIVER_IDLE ? TICK_NEVER : 0;
    return MAX(0, MIN(driver_status(player->driver)->step_end, player->last_tick) -
                      session_tick(player->session));
}

bool driving_is_over(const Driving *driving)
{
    const Player *player = driving->player;
    /* When ticks run without the clock, the driver's messages are still read after the last. */
    bool is_out_of_ticks =
        !is_hurried(player->options) && session_tick(player->session) >= player->last_tick;
    return signals_ask_to_stop() ||
           ((player->is_over || is_out_of_ticks) && driving_idle_ticks(driving) > 0);
}

static void pass_ticks(Player *player, Tick ticks, int64_t turn_ends)
{
    Session *session = player->session;
    for (Tick end = session_tick(session) + ticks;
         session_tick(session) < end && !session_wants_level(session) &&
         g_get_monotonic_time() < turn_ends && !signals_ask_to_stop();)
        player_advance(player, MIN(end - session_tick(session), player_idle_ticks(player)));
}

/* Whether the step's ticks have passed. Somebody who watches a lockstep sees it at the pace of
 * play. */
static bool pass_step(Driving *driving, int64_t now)
{
    Player *player = driving->player;
    const PlayOptions *options = player->options;
    if (now < driving->step_due)
        return false;
    bool is_paced = !options->is_headless && options->is_lockstep && !options->is_benchmark;
    if (is_paced)
        driving->step_due = MAX(driving->step_due, now - FRAME_US) + FRAME_US;
    if (driver_controls_ticks(options))
        pass_ticks(player, MIN(driving_idle_ticks(driving), is_paced ? 1 : TICK_NEVER),
                   now + TURN_US);
    return driving_idle_ticks(driving) == 0;
}

/* Goes on until the message is done, or has to wait for ticks or a level. */
static void carry_on(Driving *driving)
{
    Player *player = driving->player;
    do {
        if (session_wants_level(player->session))
            return;
        driver_continue(player->driver);
        player_take_events(player);
    } while (stage_of(driving) != DRIVER_IDLE && stage_of(driving) != DRIVER_STEPPING);
    driving->heard_at = g_get_monotonic_time();
    player->presenter.viewer->needs_drawing |= player->is_paused;
    if (stage_of(driving) == DRIVER_IDLE && session_load(player->session) &&
        !session_wants_level(player->session) && live_level_is_cluttered(player->level)) {
        session_reload(player->session);
        player_take_events(player);
    }
}

static void begin(Player *player, Message *message)
{
    Presenter *presenter = &player->presenter;
    if (presenter->unlogged_load == LOAD_FIRST) /* the first frame has waited for this */
        presenter->frame_due = 0;
    presenter->viewer->needs_drawing |= message->state && !player->options->is_lockstep;
    player->filming.awaits_driver = false;
    driver_begin(player->driver, message);
}

/* A driver that has closed both pipes is most likely dead, and its steps may take for ever. */
static void notice_ending(Driving *driving, int64_t now)
{
    Player *player = driving->player;
    bool is_idle = stage_of(driving) == DRIVER_IDLE;
    bool is_done = is_idle && inbox_is_done(driving->inbox);
    if (is_hurried(player->options) && is_idle &&
        (is_done || now >= driving->heard_at + SILENCE_US)) {
        pass_ticks(player, player->last_tick - session_tick(player->session), now + TURN_US);
        is_done = session_tick(player->session) >= player->last_tick;
    }
    if (!is_done && inbox_is_closed(driving->inbox)) {
        player->is_paused = false;
        if (event_log_has_lost_reader(player->log))
            driving->abandoned_at = MIN(driving->abandoned_at, now);
    }
    player->is_over |= is_done || now - SILENCE_US >= driving->abandoned_at;
}

void driving_update(Driving *driving, int64_t now)
{
    Player *player = driving->player;
    inbox_note_news(driving->inbox);
    for (int64_t turn = TURN_US;
         !session_wants_level(player->session) && g_get_monotonic_time() < now + turn;) {
        bool is_step = stage_of(driving) == DRIVER_STEPPING;
        if (is_step && !pass_step(driving, g_get_monotonic_time()))
            break;
        if (stage_of(driving) == DRIVER_IDLE) {
            Message *message = driving_is_over(driving) ? NULL : inbox_take(driving->inbox);
            if (!message)
                break;
            turn = message->command ? COMMANDS_US : TURN_US;
            begin(player, message);
        }
        carry_on(driving);
        if (is_step && player->presenter.window) /* its frame comes before anything that follows */
            break;
    }
    notice_ending(driving, now);
}

int64_t driving_deadline(const Driving *driving)
{
    const PlayOptions *options = driving->player->options;
    DriverStage stage = stage_of(driving);
    if (!driving->inbox)
        return TIME_NEVER;
    if (stage != DRIVER_IDLE &&
        (driver_controls_ticks(options) || driving_idle_ticks(driving) == 0))
        return stage == DRIVER_STEPPING ? driving->step_due : 0;
    if (stage != DRIVER_IDLE) /* a full backlog hides the end of the input */
        return g_get_monotonic_time() + SILENCE_US / 4;
    if (inbox_has_message(driving->inbox) || inbox_is_done(driving->inbox))
        return 0;
    return is_hurried(options) ? driving->heard_at + SILENCE_US : TIME_NEVER;
}
