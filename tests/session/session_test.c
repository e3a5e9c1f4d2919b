/* A session with no host: the test loads its levels, and reads its events. */
#include "support/test.h"

#include "session/headless_run.h"

static void write_scene(const char *path, const char *content)
{
    write_text(path,
               "<scene version='1' width='64' height='64'><var name='n' value='0'/>%s</scene>",
               content);
}

static Session *open_scene(const char *content)
{
    write_scene("a.xml", content);
    Session *session = session_create(&(LoadOptions){0}, 7);
    session_open(session, "a.xml", NULL);
    return session;
}

static bool load_source(Session *session)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Load) load = load_level(assets, session_source(session));
    return session_swap(session, &load);
}

/* Takes them all, and gives a word for each. */
static const char *events_of(Session *session)
{
    static const char *const kinds[] = {"wants",  "started", "input",     "sound",
                                        "report", "kept",    "forgotten", "halted"};
    static const char *const causes[] = {"open", "reload", "go", "restart", "rule"};
    g_autoptr(GString) words = g_string_new(NULL);
    for (SessionEvent event; session_take_event(session, &event);) {
        g_string_append_printf(words, "%s%s", words->len ? " " : "", kinds[event.kind]);
        if (event.kind <= EVENT_STARTED)
            g_string_append_printf(words, ":%s", causes[event.cause]);
    }
    return g_intern_string(words->str);
}

static Session *start_scene(const char *content)
{
    Session *session = open_scene(content);
    assert_string_equal(events_of(session), "wants:open");
    assert_true(load_source(session));
    assert_string_equal(events_of(session), "started:open");
    return session;
}

static double value_of(const Session *session, const char *name)
{
    return node_find_variable(session_scene(session)->root, name_intern(name))->value.number;
}

static void tap(Session *session, const char *key)
{
    session_input(session, (InputEvent){INPUT_PRESS, key_from_name(key)});
    assert_int_equal(session_advance(session, 5), 0);
    assert_string_equal(events_of(session), "input");
    assert_int_equal(session_advance(session, 5), 1);
}

DEFINE_TEST(it_stands_still_at_a_go_until_it_has_the_level)
{
    write_scene("b.xml", "");
    g_autoptr(Session) session = start_scene(
        "<on key='A'><add var='n' value='3'/><emit name='bye'/><go to='b.xml' carry='n'/></on>");
    tap(session, "A");
    assert_string_equal(events_of(session), "report wants:go");
    assert_string_equal(session_source(session)->path, "b.xml");
    assert_int_equal(session_advance(session, 100), 0);
    assert_true(load_source(session));
    assert_string_equal(events_of(session), "started:go");
    assert_near(value_of(session, "n"), 3, 0);
    assert_int_equal(session_tick(session), 1);
}

DEFINE_TEST(a_reload_carries_play_and_a_broken_one_changes_nothing)
{
    const char *rule = "<on key='A'><add var='n' value='1'/></on>";
    g_autoptr(Session) session = start_scene(rule);
    tap(session, "A");
    write_text("a.xml", "<scene");
    const Scene *before = session_scene(session);
    assert_false(load_source(session));
    assert_ptr_equal(session_scene(session), before);
    assert_non_null(faults_first_error(session_faults(session)));

    write_scene("a.xml", rule);
    assert_true(load_source(session));
    assert_string_equal(events_of(session), "started:reload");
    assert_near(value_of(session, "n"), 1, 0);
    session_restart(session);
    assert_string_equal(events_of(session), "started:restart");
    assert_near(value_of(session, "n"), 0, 0);
}

DEFINE_TEST(time_passes_with_no_level_until_a_save_mends_it)
{
    write_scene("b.xml", "");
    g_autoptr(Session) session = start_scene("<on key='A'><go to='b.xml'/></on>");
    write_text("b.xml", "<scene");
    tap(session, "A");
    assert_string_equal(events_of(session), "wants:go");
    assert_false(load_source(session));
    assert_null(session_scene(session));
    assert_int_equal(session_advance(session, 100), 100);
    write_scene("b.xml", "");
    assert_true(load_source(session));
    assert_string_equal(events_of(session), "started:open");
}

static bool never(void)
{
    return false;
}

DEFINE_TEST(a_kept_variable_outlasts_a_scene_that_lacks_it)
{
    write_scene("b.xml", "<on start='true'><go to='c.xml'/></on>");
    write_scene("c.xml", "<var name='best' value='0' keep='true'/>");
    g_autoptr(Session) session =
        open_scene("<var name='best' value='0' keep='true'/><on after='1s'><set var='best' "
                   "value='9'/><go to='b.xml'/></on>");
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    g_autoptr(Faults) faults = faults_create();
    assert_true(headless_run(session, assets, 100, never, faults));
    assert_int_equal(session_tick(session), 100);
    assert_near(value_of(session, "best"), 9, 0);
}

DEFINE_TEST(restarting_without_end_halts_play)
{
    g_autoptr(Session) session = open_scene("<on start='true'><restart/></on>");
    events_of(session);
    assert_true(load_source(session));
    assert_true(g_str_has_suffix(events_of(session), "started:rule started:rule halted"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(it_stands_still_at_a_go_until_it_has_the_level),
        TEST(a_reload_carries_play_and_a_broken_one_changes_nothing),
        TEST(time_passes_with_no_level_until_a_save_mends_it),
        TEST(a_kept_variable_outlasts_a_scene_that_lacks_it),
        TEST(restarting_without_end_halts_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
