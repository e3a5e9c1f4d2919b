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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_include_rule_names_each_stray_and_passes_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
