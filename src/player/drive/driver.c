#include <unistd.h>

#include "host/signals.h"
#include "player/drive/parts.h"

enum {
    FRAME_US = G_USEC_PER_SEC / TICKS_PER_SECOND,
    TURN_US = FRAME_US / 2,     /* after which the window and the clock have their turn */
    COMMANDS_US = 6 * FRAME_US, /* the same for commands, so that few frames show half a batch */
    FIRST_WORD_US = 250000,     /* so that a window does not open at one size and leap to another */
    SILENCE_US = G_USEC_PER_SEC,
    LEAST_WORK_FOR_SWEEP = 512,
};

static void *parse(char *text, size_t length, int64_t line, bool is_cut)
{
    return is_cut ? message_too_long(text, length, line, INBOX_LINE_BYTES)
                  : message_parse(text, length, line);
}

static size_t bytes_of(const void *message)
{
    return ((const Message *)message)->bytes;
}

static bool is_replaceable(const void *data)
{
    const Message *message = data;
    return message->state && !message->request;
}

Driver *driver_create(Run *run)
{
    static const InboxFormat format = {parse, bytes_of, is_replaceable,
                                       (GDestroyNotify)message_free};
    Driver *driver = g_new0(Driver, 1);
    driver->run = run;
    driver->inbox = inbox_create(STDIN_FILENO, &format);
    driver->heard_at = g_get_monotonic_time();
    driver->abandoned_at = TIME_NEVER;
    driver->ids = g_ptr_array_new_with_free_func((GDestroyNotify)name_release);
    driver->words = g_string_chunk_new(256);
    live_level_fit(run->level, driver_fit_scene, driver);
    return driver;
}

bool driver_finish(Driver *driver, GError **error)
{
    run_settle(driver->run);
    if (!driver->failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&driver->failure));
    return false;
}

void driver_free(Driver *driver)
{
    inbox_free(driver->inbox);
    g_clear_error(&driver->failure);
    g_clear_pointer(&driver->step, message_free);
    g_clear_pointer(&driver->state, message_free);
    g_ptr_array_unref(driver->ids);
    g_free(driver->icon);
    g_string_chunk_free(driver->words);
    g_free(driver);
}

void driver_open_blank(Driver *driver)
{
    Run *run = driver->run;
    Size size = run->options->size.width ? run->options->size : (Size){800, 600};
    g_autoptr(Draft) draft = draft_create();
    draft_attribute(draft, "title", "Diorama");
    draft_number(draft, "width", size.width);
    draft_number(draft, "height", size.height);
    live_level_give(run->level, draft_document(draft, (Place){message_file()}));
    if (!run->options->is_headless)
        run->frame_due = g_get_monotonic_time() + FIRST_WORD_US;
}

/* With no window and a number of ticks to run, there is nobody to keep the clock for. */
static bool is_hurried(const Driver *driver)
{
    const PlayOptions *options = driver->run->options;
    return options->is_headless && options->ticks != TICK_NEVER && !options->is_lockstep;
}

bool driver_keeps_time(const Driver *driver)
{
    return driver->run->options->is_lockstep || is_hurried(driver);
}

void driver_report(Driver *driver, Message *message)
{
    if (faults_count(message->faults) == 0)
        return;
    run_say_faults(driver->run, message->faults);
    faults_free(message->faults);
    message->faults = faults_create();
}

static JsonWriter *begin_reply(const Message *message)
{
    JsonWriter *reply = json_begin(false);
    json_string(reply, "action", "reply");
    if (message->request)
        json_raw(reply, "request", message->request);
    return reply;
}

static void conclude(Driver *driver, Message *message, JsonWriter *reply, bool is_question)
{
    Run *run = driver->run;
    const Fault *error = faults_first_error(message->faults);
    json_number(reply, "tick", (double)run->tick);
    if (error)
        json_string(reply, "error", error->message);
    driver_report(driver, message);
    if ((!message->request && !is_question) || driver->failure)
        g_free(json_end(reply));
    else if (!event_log_reply(run->log, run->tick, reply, &driver->failure))
        run->is_over = true;
}

/* What play no longer uses is freed now and then, so that a driver can add and remove for ever. */
static void clear_up(Driver *driver)
{
    Run *run = driver->run;
    Load *load = live_level_load(run->level);
    if (load && live_level_is_cluttered(run->level)) {
        run_load_again(run);
    } else if (load && ++driver->work_since_sweep >
                           LEAST_WORK_FOR_SWEEP + additions_count(load->additions) / 2) {
        driver->work_since_sweep = 0;
        sim_tidy(run->sim);
        additions_sweep(load);
    }
}

static void carry_out(Driver *driver, Message *message)
{
    Run *run = driver->run;
    Call call = {driver, message, begin_reply(message), live_level_scene(run->level), run->sim};
    bool is_question = message->command && call_op(&call);
    if (message->state) {
        G_GNUC_UNUSED g_autoptr(Message) before = driver->state;
        driver->state = message;
        driver_show_state(driver);
        run->viewer->needs_drawing |= !run->options->is_lockstep;
    }
    if (message == driver->step) {
        g_free(json_end(call.reply));
        return;
    }
    conclude(driver, message, call.reply, is_question);
    if (message != driver->state)
        message_free(message);
    run->viewer->needs_drawing |= run->is_paused;
    clear_up(driver);
}

static void pass_ticks(Run *run, Tick end, int64_t turn_ends)
{
    while (run->tick < end && g_get_monotonic_time() < turn_ends && !signals_ask_to_stop())
        run_advance(run, MIN(end - run->tick, run_idle_ticks(run)));
}

/* Whether the step is over. Somebody who watches a lockstep sees it at the pace of play. */
static bool continue_step(Driver *driver, int64_t now)
{
    Run *run = driver->run;
    if (now < driver->step_due)
        return false;
    bool is_paced = run->window && run->options->is_lockstep && !run->options->is_benchmark;
    if (is_paced)
        driver->step_due = MAX(driver->step_due, now - FRAME_US) + FRAME_US;
    if (driver_keeps_time(driver))
        pass_ticks(run, MIN(driver->step_ends, is_paced ? run->tick + 1 : TICK_NEVER),
                   now + TURN_US);
    if (run->tick < driver->step_ends)
        return false;
    run_settle(run);
    if (!run->window) /* which has no frames to do so */
        driver_tell_hover(driver, false);
    g_autoptr(Message) step = g_steal_pointer(&driver->step);
    conclude(driver, step, begin_reply(step), false);
    driver->heard_at = now;
    return true;
}

/* A driver that has closed both pipes is most likely dead, and its steps may take for ever. */
static void notice_ending(Driver *driver, int64_t now)
{
    Run *run = driver->run;
    bool is_done = !driver->step && inbox_is_done(driver->inbox);
    if (is_hurried(driver) && !driver->step && (is_done || now >= driver->heard_at + SILENCE_US)) {
        pass_ticks(run, run->last_tick, now + TURN_US);
        is_done = run->tick >= run->last_tick;
    }
    if (!is_done && inbox_is_closed(driver->inbox)) {
        run->is_paused = false;
        if (event_log_has_lost_reader(run->log))
            driver->abandoned_at = MIN(driver->abandoned_at, now);
    }
    run->is_over |= is_done || now - SILENCE_US >= driver->abandoned_at;
}

void driver_update(Driver *driver, int64_t now)
{
    Run *run = driver->run;
    inbox_note_news(driver->inbox);
    for (int64_t turn = TURN_US;
         (driver->step || !run_should_end(run)) && g_get_monotonic_time() < now + turn;) {
        /* The frame of a step comes before anything that follows it. */
        if (driver->step &&
            (!continue_step(driver, g_get_monotonic_time()) || run->window || run_should_end(run)))
            break;
        Message *message = inbox_take(driver->inbox);
        if (!message)
            break;
        if (run->news == LEVEL_LOADED)
            run->frame_due = 0;
        turn = message->command ? COMMANDS_US : TURN_US;
        carry_out(driver, message);
        driver->heard_at = g_get_monotonic_time();
    }
    notice_ending(driver, now);
}

int64_t driver_deadline(const Driver *driver)
{
    if (driver->step && (driver_keeps_time(driver) || driver->run->tick >= driver->step_ends))
        return driver->step_due;
    if (driver->step) /* a full backlog hides the end of the input */
        return g_get_monotonic_time() + SILENCE_US / 4;
    if (inbox_has_message(driver->inbox) || inbox_is_done(driver->inbox))
        return 0;
    return is_hurried(driver) ? driver->heard_at + SILENCE_US : TIME_NEVER;
}

Tick driver_idle_ticks(const Driver *driver)
{
    return driver->step ? driver->step_ends - driver->run->tick : TICK_NEVER;
}

int driver_descriptor(const Driver *driver)
{
    return inbox_descriptor(driver->inbox);
}

void driver_note_resume(Driver *driver, bool is_reload)
{
    g_clear_pointer(&driver->icon, g_free); /* its file may be what was saved */
    if (is_reload) /* which keeps the state's nodes as commands have left them */
        driver_show_window(driver);
    else
        driver_show_state(driver);
    if (driver->state)
        driver_report(driver, driver->state);
}

void driver_note_frame(Driver *driver, int64_t now)
{
    Run *run = driver->run;
    double fps = driver->fps > 0 ? greater(driver->fps, 0.01) : TICKS_PER_SECOND;
    int64_t period = (int64_t)(G_USEC_PER_SEC / fps);
    /* A frame may come a little early, so that the limit does not beat against the ticks. */
    if (run->window && !run->options->is_benchmark)
        run->frame_due = MAX(run->frame_due, now - MIN(period, FRAME_US)) + period;
    driver_tell_hover(driver, false);
}
