#include "wire/replay.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "scene/formula.h"
#include "wire/event_log.h"
#include "wire/input_line.h"

static const double LARGEST_EXACT = 0x1p53;

typedef struct {
    Replay *replay;
    Faults *faults;
    Place place;
    yajl_val line;
    Tick last_tick;
    bool has_loaded, has_ended;
} LogParser;

static bool read_count(const LogParser *parser, const char *name, double *count)
{
    if (json_to_number(json_member(parser->line, name, yajl_t_number), count) &&
        *count == floor(*count) && *count >= 0 && *count <= LARGEST_EXACT)
        return true;
    faults_error(parser->faults, FAULT_BAD_VALUE, parser->place,
                 "\"%s\" should be a whole number from 0", name);
    return false;
}

static void read_setting(const LogParser *parser, Walk *walk, WalkSetting setting, const char *name,
                         yajl_val value)
{
    const char *text = YAJL_IS_NUMBER(value) ? value->u.number.r : YAJL_GET_STRING(value);
    const char *wanted = walk_set(walk, setting, text ? text : "");
    if (wanted)
        faults_error(parser->faults, FAULT_BAD_VALUE, parser->place, "\"%s\" should be %s", name,
                     wanted);
}

static void read_description(LogParser *parser)
{
    Replay *replay = parser->replay;
    double number = 0;
    if (json_member(parser->line, "version", yajl_t_any) &&
        read_count(parser, "version", &number) && number > EVENT_LOG_VERSION)
        faults_error(parser->faults, FAULT_BAD_VALUE, parser->place,
                     "the log is of version %.0f, but this program knows only %d", number,
                     EVENT_LOG_VERSION);
    if (json_member(parser->line, "seed", yajl_t_any) && read_count(parser, "seed", &number))
        replay->seed = (uint64_t)number;
    for (WalkSetting setting = 0; setting < WALK_SETTING_COUNT; setting++) {
        yajl_val value = yajl_tree_get(
            parser->line, (const char *[]){"options", WALK_OPTIONS[setting], NULL}, yajl_t_any);
        if (value)
            read_setting(parser, &replay->walk, setting, WALK_OPTIONS[setting], value);
    }
    yajl_val level =
        yajl_tree_get(parser->line, (const char *[]){"options", "level", NULL}, yajl_t_string);
    if (level)
        replay->level = g_intern_string(level->u.string);
    yajl_val kept = json_member(parser->line, "kept", yajl_t_object);
    for (size_t i = 0; kept && i < kept->u.object.len; i++) {
        yajl_val value = kept->u.object.values[i];
        Variable variable = {name_intern(kept->u.object.keys[i]),
                             YAJL_IS_STRING(value) ? text_value(value->u.string) : (Value){0},
                             true};
        if (variable.name && (variable.value.text || json_to_number(value, &variable.value.number)))
            variables_add(replay->kept, variable);
    }
}

static void add_step(LogParser *parser, ReplayStep step)
{
    step.place = parser->place;
    if (!parser->has_ended)
        g_array_append_val(parser->replay->steps, step);
    parser->has_ended |= step.kind == REPLAY_QUIT || step.kind == REPLAY_BREAK;
}

static void read_action(LogParser *parser, Tick tick, const char *action)
{
    static const char *const without_effect[] = {
        "loaded", "entered", "reload_failed", "reply",     "error", "warning",
        "touch",  "emit",    "hover",         "restarted", NULL};
    InputEvent input;
    yajl_val hash = json_member(parser->line, "hash", yajl_t_string);
    bool is_load = strcmp(action, "loaded") == 0;
    if (strcmp(action, "dropped") == 0) {
        const char *reason = "lines were lost here to a slow reader; --record loses none";
        add_step(parser, (ReplayStep){parser->last_tick, REPLAY_BREAK, .reason = reason});
    } else if (strcmp(action, "reloaded") == 0 || (is_load && (parser->has_loaded || tick > 0))) {
        const char *reason = "the level changed here while it was played";
        add_step(parser, (ReplayStep){tick, REPLAY_BREAK, .reason = reason});
    } else if (is_load && hash) {
        parser->replay->has_hash = true;
        parser->replay->hash = g_ascii_strtoull(hash->u.string, NULL, 16);
    } else if (strcmp(action, "entered") == 0 && hash) {
        yajl_val mode = json_member(parser->line, "mode", yajl_t_any);
        Walk walk = {0};
        if (mode)
            read_setting(parser, &walk, WALK_MODE, "mode", mode);
        ReplayEntry entry = {g_ascii_strtoull(hash->u.string, NULL, 16), walk.mode};
        g_array_append_val(parser->replay->entered, entry);
    } else if (strcmp(action, "walk") == 0) {
        Walk walk = {0};
        read_setting(parser, &walk, WALK_MODE, "mode",
                     json_member(parser->line, "mode", yajl_t_any));
        ReplayStep step = {tick, REPLAY_WALK, .walk_mode = walk.mode};
        step.has_point = json_to_point(parser->line, "scene_x", "scene_y", &step.point);
        step.point = (Vec){CLAMP(step.point.x, -LIMIT_COORDINATE, LIMIT_COORDINATE),
                           CLAMP(step.point.y, -LIMIT_COORDINATE, LIMIT_COORDINATE)};
        add_step(parser, step);
    } else if (strcmp(action, "restart") == 0) {
        add_step(parser, (ReplayStep){tick, REPLAY_RESTART});
    } else if (!g_strv_contains(without_effect, action) &&
               input_line_read(parser->line, parser->place, parser->faults, &input)) {
        add_step(parser,
                 (ReplayStep){tick, input.kind == INPUT_QUIT ? REPLAY_QUIT : REPLAY_INPUT, input});
    }
    parser->has_loaded |= is_load;
}

static void read_event(LogParser *parser)
{
    yajl_val action = json_member(parser->line, "action", yajl_t_string);
    double tick = 0;
    if (!action) {
        faults_error(parser->faults, FAULT_SYNTAX, parser->place,
                     "expected a JSON object with a \"tick\" and an \"action\"");
    } else if (!read_count(parser, "tick", &tick)) {
        return;
    } else if ((Tick)tick < parser->last_tick) {
        faults_error(parser->faults, FAULT_STRUCTURE, parser->place,
                     "tick %.0f comes after tick %" G_GINT64_FORMAT "; put the lines in order",
                     tick, parser->last_tick);
    } else {
        read_description(parser);
        read_action(parser, (Tick)tick, action->u.string);
        parser->last_tick = (Tick)tick;
    }
}

static void report_broken(const LogParser *parser, const char *message)
{
    const char *colon = strchr(message, ':');
    const char *cause = colon ? colon + 1 + strspn(colon + 1, " ") : message;
    if (strstr(cause, "premature EOF"))
        cause = "it ends early; each event should be whole on one line";
    faults_error(parser->faults, FAULT_SYNTAX, parser->place, "this line is not JSON: %.*s",
                 (int)strcspn(cause, "\n"), cause);
}

static void read_line(LogParser *parser, const char *text)
{
    enum { MOST_BRACKETS = 1 << 14 }; /* which bounds how deep yajl recurses */
    if (!text[strspn(text, " \t\r")])
        return;
    size_t brackets = 0;
    for (const char *at = text; (at = strpbrk(at, "[{")); at++)
        brackets++;
    if (brackets > MOST_BRACKETS) {
        faults_error(parser->faults, FAULT_LIMIT, parser->place,
                     "this line is past the limit of %d brackets", MOST_BRACKETS);
        return;
    }
    if (g_str_has_prefix(text, "Event: ")) {
        faults_error(parser->faults, FAULT_SYNTAX, parser->place,
                     "this line is from --events text, which cannot be replayed; use --record");
        return;
    }
    char message[256] = "";
    parser->line = yajl_tree_parse(text, message, sizeof message);
    if (parser->line)
        read_event(parser);
    else
        report_broken(parser, message);
    yajl_tree_free(parser->line);
}

Replay *replay_create(void)
{
    Replay *replay = g_new0(Replay, 1);
    replay->steps = g_array_new(FALSE, FALSE, sizeof(ReplayStep));
    replay->kept = variables_create();
    replay->entered = g_array_new(FALSE, FALSE, sizeof(ReplayEntry));
    return replay;
}

Replay *replay_read(const char *path, Faults *faults)
{
    g_autoptr(Replay) replay = replay_create();
    LogParser parser = {replay, faults, {g_intern_string(path)}};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = file_read(path, READ_AS_IS, &error);
    g_autofree char *text = content ? unicode_decode(content, &error) : NULL;
    if (!text) {
        faults_error(faults, fault_kind_of_error(error), parser.place, "%s", error->message);
        return NULL;
    }
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        parser.place = (Place){parser.place.file, parser.place.line + 1, 1};
        read_line(&parser, line);
    }
    return faults_first_error(faults) ? NULL : g_steal_pointer(&replay);
}

bool replay_enter(Replay *replay, uint64_t hash)
{
    GArray *entered = replay->entered;
    if (entered->len == 0)
        return true;
    bool is_same = g_array_index(entered, ReplayEntry, 0).hash == hash;
    g_array_remove_range(entered, 0, is_same ? 1 : entered->len);
    return is_same;
}

void replay_free(Replay *replay)
{
    if (!replay)
        return;
    g_array_unref(replay->steps);
    g_array_unref(replay->kept);
    g_array_unref(replay->entered);
    g_free(replay);
}
