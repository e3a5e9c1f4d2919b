#include "wire/event_log.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/output.h"
#include "base/text.h"
#include "scene/formula.h"
#include "wire/outlet.h"
#include "wire/state_dump.h"

/* A step in lockstep can bring many events at once. */
enum { DRIVER_BACKLOG_BYTES = 16 << 20, REPLY_BACKLOG_BYTES = 64 << 20, REPLY_TIMEOUT_S = 5 };

struct EventLog {
    EventFormat format;
    Outlet *outlet, *messages; /* stdout and stderr */
    int64_t dropped;
    bool is_driven, has_replied;
    size_t bytes_since_reply;
    size_t reply_bytes; /* at most this much of the backlog is replies */

    Output *recording; /* or NULL */

    uint64_t seed;
    Walk walk;
    const char *level;
    GArray *kept; /* NULL once the first event has been written */
};

EventLog *event_log_create(EventFormat format, bool is_driven)
{
    EventLog *log = g_new0(EventLog, 1);
    log->format = format;
    log->is_driven = is_driven;
    log->outlet = outlet_create(STDOUT_FILENO);
    log->messages = outlet_create(STDERR_FILENO);
    return log;
}

bool event_log_close(EventLog *log, GError **error)
{
    OutletEnd end = outlet_close(log->outlet, log->has_replied ? REPLY_TIMEOUT_S : 1);
    bool is_whole = !log->recording || output_close(log->recording, error);
    if (is_whole && end.failure)
        is_whole = fail(error, "cannot write the event log to stdout: %s", g_strerror(end.failure));
    if (is_whole && log->has_replied && end.unwritten > log->bytes_since_reply)
        is_whole =
            fail(error, "the driver has left replies unread for %d seconds", REPLY_TIMEOUT_S);
    g_clear_pointer(&log->kept, g_array_unref);
    output_free(log->recording);
    outlet_close(log->messages, 1);
    g_free(log);
    return is_whole;
}

bool event_log_record(EventLog *log, const char *path, GError **error)
{
    log->recording = output_open_in_place(path, OUTPUT_LOG, error);
    return log->recording != NULL;
}

void event_log_describe_run(EventLog *log, uint64_t seed, GArray *kept, const Walk *walk,
                            const char *level)
{
    log->seed = seed;
    log->walk = *walk;
    log->level = g_intern_string(level);
    log->kept = variables_copy(kept);
}

JsonWriter *event_log_begin(Tick tick, const char *action)
{
    JsonWriter *json = json_begin(false);
    json_number(json, "tick", (double)tick);
    json_string(json, "action", action);
    return json;
}

/* The first event also carries what a replay needs: the seed, options and kept variables. */
static JsonWriter *begin_event(EventLog *log, Tick tick, const char *action)
{
    JsonWriter *json = event_log_begin(tick, action);
    g_autoptr(GArray) kept = g_steal_pointer(&log->kept);
    if (!kept)
        return json;
    json_number(json, "version", EVENT_LOG_VERSION);
    json_number(json, "seed", (double)log->seed);
    json_open_object(json, "options");
    if (log->level)
        json_string(json, "level", log->level);
    for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++)
        if (log->walk.given[setting])
            json_string(json, WALK_OPTIONS[setting], log->walk.given[setting]);
    json_close_object(json);
    json_open_object(json, "kept");
    for (guint i = 0; i < kept->len; i++)
        dump_value(json, g_array_index(kept, Variable, i).name,
                   g_array_index(kept, Variable, i).value);
    json_close_object(json);
    return json;
}

static bool has_room(EventLog *log)
{
    size_t backlog = outlet_backlog(log->outlet);
    log->reply_bytes = MIN(log->reply_bytes, backlog);
    return backlog - log->reply_bytes <
           (log->is_driven ? (size_t)DRIVER_BACKLOG_BYTES : (size_t)OUTLET_BACKLOG_BYTES);
}

static void send_line(EventLog *log, const char *line)
{
    log->bytes_since_reply += strlen(line);
    outlet_send(log->outlet, line);
}

static void report_drops(EventLog *log, Tick tick)
{
    if (log->dropped == 0)
        return;
    JsonWriter *notice = event_log_begin(tick, "dropped");
    json_number(notice, "count", (double)log->dropped);
    g_autofree char *line = json_end(notice);
    send_line(log, line);
    log->dropped = 0;
}

static void send_or_drop(EventLog *log, Tick tick, const char *line, bool is_last)
{
    if (log->format != EVENTS_JSON)
        return;
    if (!is_last && !has_room(log)) {
        log->dropped++;
        return;
    }
    report_drops(log, tick);
    send_line(log, line);
}

static void send_event(EventLog *log, Tick tick, JsonWriter *json, bool is_last)
{
    g_autofree char *line = json_end(json);
    if (log->recording)
        output_write(log->recording, line, strlen(line));
    send_or_drop(log, tick, line, is_last);
}

void event_log_tell(EventLog *log, Tick tick, JsonWriter *json)
{
    g_autofree char *line = json_end(json);
    send_or_drop(log, tick, line, false);
}

void event_log_say(EventLog *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_printable(line);
    g_autofree char *ended = g_strconcat(safe, "\n", NULL);
    if (outlet_backlog(log->messages) < OUTLET_BACKLOG_BYTES)
        outlet_send(log->messages, ended);
}

void event_log_fault(EventLog *log, Tick tick, const Fault *fault)
{
    event_log_say(log, "%s", fault->line);
    if (!log->is_driven)
        return;
    JsonWriter *json =
        event_log_begin(tick, fault->severity == SEVERITY_ERROR ? "error" : "warning");
    json_string(json, "file", fault->place.file);
    json_number(json, "line", fault->place.line);
    json_string(json, "message", fault->message);
    event_log_tell(log, tick, json);
}

void event_log_faults(EventLog *log, Tick tick, const Faults *faults)
{
    for (size_t i = 0; i < faults_count(faults); i++)
        event_log_fault(log, tick, faults_get(faults, i));
}

bool event_log_reply(EventLog *log, Tick tick, JsonWriter *json, GError **error)
{
    g_autofree char *line = json_end(json);
    if (outlet_backlog(log->outlet) > REPLY_BACKLOG_BYTES) {
        log->has_replied = false; /* so that closing does not wait for them */
        return fail(error, "the driver has left more than the limit of %d MiB of replies unread",
                    REPLY_BACKLOG_BYTES >> 20);
    }
    report_drops(log, tick);
    log->reply_bytes = MIN(log->reply_bytes, outlet_backlog(log->outlet)) + strlen(line);
    outlet_send(log->outlet, line);
    log->has_replied = true;
    log->bytes_since_reply = 0;
    return true;
}

bool event_log_has_lost_reader(const EventLog *log)
{
    return outlet_is_broken(log->outlet);
}

static void send_as_text(EventLog *log, const InputEvent *event)
{
    if (event->kind == INPUT_QUIT)
        send_line(log, "Event: Quit\n");
    Device device = key_device(event->key);
    if (event->kind > INPUT_RELEASE || device == DEVICE_PAD || !has_room(log))
        return;
    const char *way = event->kind == INPUT_PRESS ? "Down" : "Up";
    g_autofree char *line =
        device == DEVICE_KEYBOARD
            ? g_strdup_printf("Event: Key%s Keycode(%" PRId32 ")\n", way, event->symbol)
            : g_strdup_printf("Event: MouseButton%s %s at (%d, %d)\n", way,
                              key_short_name(event->key), floor_to_int(event->pointer.x),
                              floor_to_int(event->pointer.y));
    send_line(log, line);
}

const char *event_log_action(InputKind kind, Device device)
{
    static const char *const of_keys[][2] = {
        [DEVICE_KEYBOARD] = {"key_down", "key_up"},
        [DEVICE_MOUSE] = {"mouse_button_down", "mouse_button_up"},
        [DEVICE_PAD] = {"pad_button_down", "pad_button_up"},
    };
    static const char *const others[] = {
        [INPUT_MOTION] = "mouse_motion", [INPUT_WHEEL] = "mouse_wheel", [INPUT_QUIT] = "quit"};
    return kind <= INPUT_RELEASE ? of_keys[device][kind] : others[kind];
}

void event_log_input(EventLog *log, Tick tick, const InputEvent *event)
{
    if (log->format == EVENTS_TEXT)
        send_as_text(log, event);
    Device device = key_device(event->key);
    JsonWriter *json = begin_event(log, tick, event_log_action(event->kind, device));
    if (event->kind <= INPUT_RELEASE)
        json_string(json, device == DEVICE_KEYBOARD ? "key" : "button", key_short_name(event->key));
    if (event->kind <= INPUT_RELEASE && device == DEVICE_KEYBOARD && log->is_driven) {
        g_autofree char *code = g_strdup_printf("Keycode(%" PRId32 ")", event->symbol);
        json_string(json, "keycode", code);
    }
    if (event->kind == INPUT_WHEEL) {
        json_number(json, "dx", event->wheel.x);
        json_number(json, "dy", event->wheel.y);
    }
    if (input_has_pointer(event)) {
        json_number(json, "x", event->pointer.x);
        json_number(json, "y", event->pointer.y);
        json_number(json, "scene_x", event->in_scene.x);
        json_number(json, "scene_y", event->in_scene.y);
    }
    if (input_has_pointer(event) && log->is_driven) {
        json_number(json, "world_x", event->in_world.x);
        json_number(json, "world_y", event->in_world.y);
    }
    send_event(log, tick, json, event->kind == INPUT_QUIT);
}

void event_log_level(EventLog *log, Tick tick, const char *action, const char *file, uint64_t hash,
                     const Scene *scene)
{
    JsonWriter *json = begin_event(log, tick, action);
    g_autofree char *digits = g_strdup_printf("%016" PRIx64, hash);
    json_string(json, "file", file);
    json_string(json, "hash", digits);
    if (scene->map_name)
        json_string(json, "map", scene->map_name);
    if (scene->map_level)
        json_string(json, "level", scene->map_level);
    if (scene->walk_mode != WALK_OFF)
        json_string(json, "mode", WALK_MODES[scene->walk_mode]);
    send_event(log, tick, json, false);
}

void event_log_reload_failed(EventLog *log, Tick tick, const char *file, const char *message)
{
    JsonWriter *json = begin_event(log, tick, "reload_failed");
    json_string(json, "file", file);
    json_string(json, "message", message);
    send_event(log, tick, json, false);
}

void event_log_restart(EventLog *log, Tick tick)
{
    send_event(log, tick, begin_event(log, tick, "restart"), false);
}

void event_log_walk(EventLog *log, Tick tick, WalkMode mode, const Vec *point)
{
    JsonWriter *json = begin_event(log, tick, "walk");
    json_string(json, "mode", WALK_MODES[mode]);
    if (point) {
        json_number(json, "scene_x", point->x);
        json_number(json, "scene_y", point->y);
    }
    send_event(log, tick, json, false);
}
