#include "wire/event_log.h"

#include <inttypes.h>

#include "wire/json_writer.h"
#include "wire/outlet.h"

struct EventLog {
    EventFormat format;
    Outlet *outlet;
    bool has_begun;
    int64_t dropped;
};

EventLog *event_log_create(int descriptor, EventFormat format)
{
    EventLog *log = g_new0(EventLog, 1);
    log->format = format;
    log->outlet = outlet_create(descriptor);
    return log;
}

void event_log_close(EventLog *log)
{
    outlet_close(log->outlet);
    g_free(log);
}

static JsonWriter *begin_event(EventLog *log, Tick tick, const char *action)
{
    JsonWriter *json = json_begin(false);
    json_number(json, "tick", (double)tick);
    json_string(json, "action", action);
    if (!log->has_begun)
        json_number(json, "version", EVENT_LOG_VERSION);
    log->has_begun = true;
    return json;
}

static void send_event(EventLog *log, Tick tick, JsonWriter *json, bool is_last)
{
    g_autofree char *line = json_end(json);
    if (log->format != EVENTS_JSON)
        return;
    if (!is_last && !outlet_has_room(log->outlet)) {
        log->dropped++;
        return;
    }
    if (log->dropped > 0) {
        JsonWriter *notice = begin_event(log, tick, "dropped");
        json_number(notice, "count", (double)log->dropped);
        g_autofree char *notice_line = json_end(notice);
        outlet_send(log->outlet, notice_line);
        log->dropped = 0;
    }
    outlet_send(log->outlet, line);
}

static char *as_text(const InputEvent *event)
{
    switch (event->kind) {
    case INPUT_KEY_DOWN:
    case INPUT_KEY_UP:
        return g_strdup_printf("Event: Key%s Keycode(%" PRId32 ")\n",
                               event->kind == INPUT_KEY_DOWN ? "Down" : "Up", event->symbol);
    case INPUT_BUTTON_DOWN:
    case INPUT_BUTTON_UP:
        return g_strdup_printf("Event: MouseButton%s %s at (%d, %d)\n",
                               event->kind == INPUT_BUTTON_DOWN ? "Down" : "Up",
                               button_name(event->button), floor_to_int(event->pointer.x),
                               floor_to_int(event->pointer.y));
    case INPUT_QUIT:
        return g_strdup("Event: Quit\n");
    default:
        return NULL;
    }
}

void event_log_input(EventLog *log, Tick tick, const InputEvent *event, Vec in_scene)
{
    static const char *const actions[] = {
        [INPUT_KEY_DOWN] = "key_down",
        [INPUT_KEY_UP] = "key_up",
        [INPUT_BUTTON_DOWN] = "mouse_button_down",
        [INPUT_BUTTON_UP] = "mouse_button_up",
        [INPUT_MOTION] = "mouse_motion",
        [INPUT_WHEEL] = "mouse_wheel",
        [INPUT_QUIT] = "quit",
    };
    InputKind kind = event->kind;
    if (log->format == EVENTS_TEXT) {
        g_autofree char *line = as_text(event);
        if (line && (kind == INPUT_QUIT || outlet_has_room(log->outlet)))
            outlet_send(log->outlet, line);
        return;
    }

    JsonWriter *json = begin_event(log, tick, actions[kind]);
    if (kind == INPUT_BUTTON_DOWN || kind == INPUT_BUTTON_UP)
        json_string(json, "button", button_name(event->button));
    if (kind == INPUT_WHEEL) {
        json_number(json, "dx", event->wheel.x);
        json_number(json, "dy", event->wheel.y);
    }
    if (kind == INPUT_KEY_DOWN || kind == INPUT_KEY_UP) {
        json_string(json, "key", key_name(event->key));
    } else if (kind != INPUT_QUIT) {
        json_number(json, "x", event->pointer.x);
        json_number(json, "y", event->pointer.y);
        json_number(json, "scene_x", in_scene.x);
        json_number(json, "scene_y", in_scene.y);
    }
    send_event(log, tick, json, kind == INPUT_QUIT);
}

void event_log_loaded(EventLog *log, Tick tick, const char *file, uint64_t hash, bool is_reload)
{
    JsonWriter *json = begin_event(log, tick, is_reload ? "reloaded" : "loaded");
    g_autofree char *digits = g_strdup_printf("%016" PRIx64, hash);
    json_string(json, "file", file);
    json_string(json, "hash", digits);
    send_event(log, tick, json, false);
}

void event_log_reload_failed(EventLog *log, Tick tick, const char *file, const char *message)
{
    JsonWriter *json = begin_event(log, tick, "reload_failed");
    json_string(json, "file", file);
    json_string(json, "message", message);
    send_event(log, tick, json, false);
}

void event_log_restarted(EventLog *log, Tick tick)
{
    send_event(log, tick, begin_event(log, tick, "restart"), false);
}
