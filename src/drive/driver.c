#include "drive/parts.h"

enum { LEAST_WORK_FOR_SWEEP = 512 };

SearchPath driver_search_path(void)
{
    const char *images = g_getenv("IMAGES_DIR");
    const char *fonts = g_getenv("FONTS_DIR");
    return (SearchPath){message_file(), images ? images : "images", fonts ? fonts : "fonts"};
}

Driver *driver_create(const DriverOptions *options)
{
    Driver *driver = g_new0(Driver, 1);
    driver->options = *options;
    driver->state.ids = g_ptr_array_new_with_free_func((GDestroyNotify)name_release);
    driver->window.words = g_string_chunk_new(256);
    return driver;
}

static void end_call(Driver *driver)
{
    if (driver->call.reply)
        g_free(json_end(driver->call.reply));
    if (driver->call.message && driver->call.message != driver->state.message)
        message_free(driver->call.message);
    driver->call = (Call){0};
    driver->status.stage = DRIVER_IDLE;
}

void driver_free(Driver *driver)
{
    end_call(driver);
    g_clear_error(&driver->status.failure);
    image_unref(driver->status.new_icon);
    g_clear_pointer(&driver->state.message, message_free);
    g_ptr_array_unref(driver->state.ids);
    g_free(driver->window.icon);
    g_string_chunk_free(driver->window.words);
    g_free(driver);
}

DriverStatus *driver_status(Driver *driver)
{
    return &driver->status;
}

void driver_open_blank(Driver *driver)
{
    Size size = driver->options.size.width ? driver->options.size : (Size){800, 600};
    g_autoptr(Draft) draft = draft_create();
    draft_attribute(draft, "title", "Diorama");
    draft_number(draft, "width", size.width);
    draft_number(draft, "height", size.height);
    session_open_document(driver->options.session, draft_document(draft, (Place){message_file()}));
}

/* It also forgets them, since a whole state may get new ones when it is shown again. */
static void report_faults(Driver *driver, Message *message)
{
    if (faults_count(message->faults) == 0)
        return;
    event_log_faults(driver->options.log, session_tick(driver->options.session), message->faults);
    faults_free(message->faults);
    message->faults = faults_create();
}

void driver_begin(Driver *driver, Message *message)
{
    g_assert(driver->status.stage == DRIVER_IDLE);
    const Op *op = message->command ? op_find(message) : NULL;
    driver->call = (Call){driver, message, json_begin(false), .op = op};
    json_string(driver->call.reply, "action", "reply");
    if (message->request)
        json_raw(driver->call.reply, "request", message->request);
    if (op && (!op->allows || message_allows(message, op->allows)))
        message_needs(message, op->needs);
    driver->status.stage = op && op->flags & CATCHES_UP && !message_has_failed(message)
                               ? DRIVER_CATCHING_UP
                               : DRIVER_RUNNING;
}

static void run(Driver *driver, Call *call)
{
    Message *message = call->message;
    const Op *op = call->op;
    call->scene = session_scene(driver->options.session);
    call->sim = session_sim(driver->options.session);
    if (message->state) {
        G_GNUC_UNUSED g_autoptr(Message) before = driver->state.message;
        driver->state.message = message;
        driver_show_state(driver);
    } else if (op && !call->sim && !(op->flags & NEEDS_NO_SCENE)) {
        message_fail(message, "there is no scene, because the level cannot be loaded");
    } else if (op && !message_has_failed(message)) {
        op->run(call);
    }
}

static void reply(Driver *driver, Call *call)
{
    const DriverOptions *options = &driver->options;
    Tick tick = session_tick(options->session);
    /* In a window, hover events come with each frame. Without one, they come with each step. */
    if (call->op && call->op->run == op_step && !message_has_failed(call->message) &&
        !options->has_window)
        driver_tell_hover(driver, false);
    const Fault *error = faults_first_error(session_faults(options->session));
    if (error && call->has_opened_level)
        json_string(call->reply, "error", error->line);
    json_number(call->reply, "tick", (double)tick);
    error = faults_first_error(call->message->faults);
    if (error)
        json_string(call->reply, "error", error->message);
    report_faults(driver, call->message);
    bool is_wanted = call->message->request || (call->op && call->op->flags & IS_QUESTION);
    if (is_wanted && !driver->status.failure)
        driver->status.has_quit |= !event_log_reply(
            options->log, tick, g_steal_pointer(&call->reply), &driver->status.failure);
}

/* What play no longer uses is freed now and then, so that a driver can add and remove for ever. */
static void sweep_if_due(Driver *driver)
{
    Sim *sim = session_sim(driver->options.session);
    if (!sim || ++driver->work_since_sweep <= LEAST_WORK_FOR_SWEEP + driver->kept_by_sweep / 2)
        return;
    sim_tidy(sim);
    additions_sweep(driver->additions);
    driver->work_since_sweep = 0;
    driver->kept_by_sweep = additions_count(driver->additions) + sim_node_count(sim);
}

void driver_continue(Driver *driver)
{
    DriverStage stage = driver->status.stage;
    g_assert(stage != DRIVER_IDLE && !session_wants_level(driver->options.session));
    driver->status.stage = stage == DRIVER_CATCHING_UP ? DRIVER_RUNNING : DRIVER_REPLYING;
    if (stage == DRIVER_RUNNING) {
        run(driver, &driver->call);
    } else if (stage == DRIVER_REPLYING) {
        reply(driver, &driver->call);
        end_call(driver);
        sweep_if_due(driver);
    } else {
        session_catch_up(driver->options.session);
    }
}

void driver_interrupt(Driver *driver)
{
    message_fail(driver->call.message, "the player was stopped while it waited for a level");
    driver->call.has_opened_level = false;
    reply(driver, &driver->call);
    end_call(driver);
}

void driver_prepare_load(Driver *driver, Load *fresh)
{
    Session *session = driver->options.session;
    driver_adapt_scene(driver, fresh->scene);
    driver->prepared = additions_create(fresh, driver->options.assets, session_source(session));
    if (!session_reload_base(session))
        return;
    sim_tidy(session_sim(session));
    additions_sweep(driver->additions);
    additions_carry(driver->prepared, driver->additions);
}

static void note_start(Driver *driver, Cause cause)
{
    Tick tick = session_tick(driver->options.session);
    /* The event is not `restart`, since a replay would carry that out a second time. */
    if (cause == CAUSE_RULE_RESTART)
        event_log_tell(driver->options.log, tick, event_log_begin(tick, "restarted"));
    else if (cause != CAUSE_RESTART)
        driver->additions = driver->prepared;
    g_clear_pointer(&driver->window.icon, g_free); /* its file may be what was saved */
    if (cause == CAUSE_RELOAD) /* which keeps the state's nodes as commands have left them */
        driver_show_window(driver);
    else
        driver_show_state(driver);
    if (driver->state.message)
        report_faults(driver, driver->state.message);
    /* Now, so that a scene which leaves because of the state counts as leaving at once. */
    session_catch_up(driver->options.session);
}

void driver_note_event(Driver *driver, const SessionEvent *event)
{
    if (event->kind == EVENT_STARTED) {
        note_start(driver, event->cause);
    } else if (event->kind == EVENT_REPORT) {
        driver_tell_report(driver, &event->report);
    } else if (event->kind == EVENT_INPUT && event->input.kind == INPUT_MOTION) {
        driver->has_pointer = true;
        driver->pointer = event->input.pointer;
        driver_tell_hover(driver, true);
    }
}

void driver_note_frame(Driver *driver)
{
    driver_tell_hover(driver, false);
}
