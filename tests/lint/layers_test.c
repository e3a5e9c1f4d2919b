#include "support/test.h"

#include <stdio.h>

DEFINE_TEST(the_include_rule_names_each_stray_and_passes_the_rest)
{
    const struct {
        const char *file, *include;
        bool is_allowed;
    } cases[] = {
        {"src/frame/a.c", "\"scene/node.h\"", true},
        {"src/asset/a.c", "<SDL.h>", true},
        {"src/cmd/a.c", "\"app/app.h\"", true},
        {"src/drive/a.h", "\"document/xml.h\"", true},
        {"src/host/a.c", "<sys/inotify.h>", true},
        {"src/session/a.h", "\"wire/event_log.h\"", false},
        {"src/session/a.c", "\"frame/view.h\"", false},
        {"src/viewer/a.h", "\"host/clock.h\"", false},
        {"src/drive/a.c", "\"viewer/camera.h\"", false},
        {"src/load/a.h", "\"drive/message.h\"", false},
        {"src/document/a.c", "\"scene/node.h\"", false},
        {"src/base/a.c", "<SDL_keyboard.h>", false},
        {"src/load/tiled/a.c", "<pango/pango.h>", false},
        {"src/wire/a.c", "<sys/eventfd.h>", false},
        {"src/base/a.c", "\"asset/image.h\"", false},
        {"src/paint/a.c", "\"scene/node.h\"", false},
        {"src/load/deep/a.c", "\"sim/sim.h\"", false},
        {"src/sim/a.c", "\"base/../host/clock.h\"", false},
        {"src/sim/a.c", "<host/clock.h>", false},
        {"src/scene/a.c", "<SDL.h>", false},
        {"src/frame/a.c", "<libxml/parser.h>", false},
        {"src/asset/a.h", "<SDL.h>", false},
        {"src/unheard_of/a.c", "\"base/file.h\"", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_text(cases[i].file, "#include %s\n", cases[i].include);
        const char *arguments[] = {project_path("tests/include_rule.sh"), "src", NULL};
        g_autofree char *report = NULL;
        int status = -1;
        assert_true(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                                 &report, NULL, &status, NULL));
        assert_int_equal(status == 0, cases[i].is_allowed);
        if (!cases[i].is_allowed)
            assert_contains(report, cases[i].file + strlen("src/"));
        remove(cases[i].file);
    }
}

DEFINE_TEST(the_call_rule_fails_only_on_a_circle)
{
    write_text("src/session/a.c", "void b(void); void a(void) { b(); }");
    write_text("src/drive/b.c", "void c(void); void b(void) { c(); }");
    write_text("src/app/unrelated.c", "void d(void) {}");
    g_autofree char *script =
        g_strconcat("for f in src/*/*.c; do cc -c $f -o ${f%.c}.o || exit 9; done; srcdir=. ",
                    project_path("tests/call_rule.sh"), NULL);
    for (int is_circle = 0; is_circle < 2; is_circle++) {
        write_text("src/viewer/c.c", "void a(void); void c(void) { %s }", is_circle ? "a();" : "");
        g_autofree char *complaint = NULL;
        int status = -1;
        assert_true(g_spawn_sync(NULL, (char *[]){"sh", "-c", script, NULL}, NULL,
                                 G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &complaint, &status, NULL));
        assert_int_equal(status != 0, is_circle);
        if (is_circle)
            assert_contains(complaint, "src/drive/b.o");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_include_rule_names_each_stray_and_passes_the_rest),
        TEST(the_call_rule_fails_only_on_a_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
