#include "support/replayed.h"

#include <stdio.h>
#include <unistd.h>
#include <yajl/yajl_tree.h>

static yajl_val last_state;

int game_enter(void **state)
{
    if (scratch_enter(state))
        return -1;
    forget_input();
    return symlink(project_path("scenes"), "scenes") || symlink(project_path("assets"), "assets") ||
           symlink(project_path("tests/games"), "fixtures");
}

int replayed_leave(void **state)
{
    g_clear_pointer(&last_state, yajl_tree_free);
    return desktop_leave(state);
}

void input(Tick tick, const char *action, const char *fields, ...)
{
    va_list list;
    va_start(list, fields);
    g_autofree char *rest = g_strdup_vprintf(fields, list);
    va_end(list);
    FILE *log = fopen("input.jsonl", "ae");
    if (!log)
        fail_msg("cannot add to the log");
    fprintf(log, "{\"tick\":%" G_GINT64_FORMAT ",\"action\":\"%s\",%s}\n", tick, action,
            g_strdelimit(rest, "'", '"'));
    assert_int_equal(fclose(log), 0);
}

void log_press(const char *key, Tick tick)
{
    input(tick, "key_down", "'key':'%s'", key);
}

void hold(const char *key, Tick from, Tick until)
{
    log_press(key, from);
    input(until, "key_up", "'key':'%s'", key);
}

void log_tap(const char *key, Tick tick)
{
    hold(key, tick, tick);
}

void log_click(int x, int y, Tick tick)
{
    input(tick, "mouse_button_down", "'button':'Left','x':%d,'y':%d", x, y);
    input(tick, "mouse_button_up", "'button':'Left','x':%d,'y':%d", x, y);
}

void use_log(const char *path)
{
    g_autofree char *text = read_text(path);
    write_text("input.jsonl", "%s", text);
}

void forget_input(void)
{
    write_bytes("input.jsonl", "", 0);
}

static void read_state(void)
{
    g_clear_pointer(&last_state, yajl_tree_free);
    g_autofree char *text = NULL;
    if (g_file_get_contents("state.json", &text, NULL, NULL))
        last_state = yajl_tree_parse(text, NULL, 0);
}

const Outcome *try_replay(const char *arguments, Tick ticks)
{
    remove("state.json");
    Outcome *outcome = run_diorama(
        "play --headless --replay input.jsonl --state state.json --ticks %" G_GINT64_FORMAT " %s",
        ticks, arguments);
    read_state();
    return desktop_keep(outcome, (GDestroyNotify)outcome_free);
}

void replay(const char *arguments, Tick ticks)
{
    const Outcome *outcome = try_replay(arguments, ticks);
    assert_string_equal(outcome->err, "");
    assert_int_equal(outcome->status, 0);
}

const char *edited_scene(const char *scene, const char *old_text, const char *new_text)
{
    g_autofree char *original = read_text(scene);
    g_autoptr(GString) text = g_string_new(original);
    assert_int_equal(g_string_replace(text, old_text, new_text, 1), 1);
    write_text("edited/scene.xml", "%s", text->str);
    return "edited/scene.xml";
}

void quit(Play *play)
{
    /* Only the press, since the window may be gone by the release. */
    desktop_run("xdotool keydown Escape");
    assert_int_equal(play_await_exit(play), 0);
    desktop_run("xdotool keyup Escape");
    read_state();
}

static yajl_val find(yajl_val from, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    return yajl_tree_get(from, (const char **)steps, yajl_t_any);
}

static double number_in(yajl_val from, const char *path)
{
    yajl_val value = find(from, path);
    if (!value)
        fail_msg("the state has no %s", path);
    return YAJL_IS_NUMBER(value) ? value->u.number.d : YAJL_IS_TRUE(value);
}

static const char *text_in(yajl_val from, const char *path)
{
    yajl_val value = find(from, path);
    return YAJL_IS_STRING(value) ? value->u.string : "";
}

double state_number(const char *path)
{
    return number_in(last_state, path);
}

const char *state_text(const char *path)
{
    return text_in(last_state, path);
}

bool state_has(const char *path)
{
    return find(last_state, path) != NULL;
}

static int count_matches(const char *template, const Vec *place)
{
    yajl_val nodes = find(last_state, "nodes");
    int count = 0;
    for (size_t i = 0; nodes && i < nodes->u.object.len; i++) {
        yajl_val node = nodes->u.object.values[i];
        count += strcmp(text_in(node, "template"), template) == 0 &&
                 (!place || (number_in(node, "x") == place->x && number_in(node, "y") == place->y));
    }
    return count;
}

int count_copies(const char *template)
{
    return count_matches(template, NULL);
}

int count_copies_at(const char *template, double x, double y)
{
    return count_matches(template, &(Vec){x, y});
}

static void describe(GString *text, yajl_val value)
{
    if (!YAJL_IS_OBJECT(value)) {
        g_string_append(text, YAJL_IS_NUMBER(value)   ? value->u.number.r
                              : YAJL_IS_STRING(value) ? value->u.string
                              : YAJL_IS_TRUE(value)   ? "true"
                                                      : "false");
        return;
    }
    bool is_text = strcmp(text_in(value, "kind"), "text") == 0;
    for (size_t i = 0; i < value->u.object.len; i++) {
        const char *key = value->u.object.keys[i];
        if (is_text && (strcmp(key, "width") == 0 || strcmp(key, "height") == 0))
            continue;
        if (value == last_state && strcmp(key, "level") == 0) /* a path, which is no part of play */
            continue;
        g_string_append_printf(text, "%s(", key);
        describe(text, value->u.object.values[i]);
        g_string_append_c(text, ')');
    }
}

const char *state_hash(void)
{
    assert_non_null(last_state);
    g_autoptr(GString) text = g_string_new(NULL);
    describe(text, last_state);
    return desktop_keep(g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1), g_free);
}
