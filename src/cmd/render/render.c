#include "cmd/render/batch.h"
#include "cmd/render/gallery.h"
#include "host/signals.h"

ExitStatus command_render(char **arguments)
{
    g_auto(Settings) settings = {0};
    if (!settings_parse(&settings, arguments))
        return EXIT_USAGE;
    if (settings.root && !g_file_test(settings.root, G_FILE_TEST_IS_DIR))
        return command_fail("--root is %s, which is not a folder", settings.root);
    bool is_whole = true;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) tasks = plan_tasks(&settings, &is_whole, &error);
    if (!tasks)
        return command_fail("%s", error->message);

    if (settings.has_gallery && !gallery_may_write(&settings, &error))
        return command_fail("%s", error->message);

    signals_catch();
    g_autoptr(Progress) progress = progress_create(tasks->len);
    batch_run(&settings, tasks, progress);
    progress_summarise(progress, tasks);
    if (signals_ask_to_stop())
        return command_fail("interrupted; every picture that is there is whole");
    if (settings.has_gallery && !gallery_write(&settings, tasks, &error))
        return command_fail("%s", error->message);
    for (guint i = 0; i < tasks->len; i++)
        is_whole &= g_array_index(tasks, Task, i).is_drawn;
    return is_whole ? EXIT_FINE : EXIT_FAULT;
}
