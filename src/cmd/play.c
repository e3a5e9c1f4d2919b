#include <errno.h>
#include <sys/stat.h>

#include "cmd/command.h"
#include "host/signals.h"
#include "player/player.h"

ExitStatus command_play(char **arguments)
{
    static const char *const renderers[] = {"auto", "gpu", "cpu", NULL};
    static const char *const formats[] = {"json", "text", "none", NULL};
    g_autofree char *level = NULL;
    g_autofree char *size = NULL;
    g_autofree char *renderer = NULL;
    g_autofree char *events = NULL;
    g_autofree char *seed = NULL;
    g_autofree char *record = NULL;
    g_autofree char *replay = NULL;
    g_autofree char *ticks = NULL;
    g_autofree char *screenshot = NULL;
    g_autofree char *state = NULL;
    gboolean is_headless = FALSE;
    gboolean is_benchmark = FALSE;
    const GOptionEntry entries[] = {
        TEXT_OPTION("level", 0, &level, "One level of an LDtk project, or one map of a world",
                    "NAME"),
        TEXT_OPTION("size", 0, &size, "Size of the window and the screenshot", "WxH"),
        TEXT_OPTION("renderer", 0, &renderer, "Which painter fills the window", "auto|gpu|cpu"),
        TEXT_OPTION("events", 0, &events, "Form of the event log on stdout", "json|text|none"),
        TEXT_OPTION("seed", 0, &seed, "Start the random numbers from N", "N"),
        TEXT_OPTION("record", 0, &record, "Write the event log to a file as well", "LOG"),
        TEXT_OPTION("replay", 0, &replay, "Take the input from an event log", "LOG"),
        FLAG_OPTION("headless", &is_headless, "Open no window"),
        TEXT_OPTION("ticks", 0, &ticks, "End after N ticks; 60 make a second", "N"),
        TEXT_OPTION("screenshot", 0, &screenshot, "Write a picture when the run ends", "PNG"),
        TEXT_OPTION("state", 0, &state, "Write the state of play when the run ends", "JSON"),
        FLAG_OPTION("benchmark", &is_benchmark, "Draw every tick without waiting, and time it"),
        {0},
    };
    const Usage usage = {"play", "FILE",
                         "  diorama play level.tmx\n\n"
                         "Shows a scene or a map, and follows every save. H lists the keys.",
                         entries};
    g_auto(GStrv) files = usage_parse(&usage, arguments);
    if (!files)
        return EXIT_USAGE;
    if (g_strv_length(files) != 1)
        return usage_error(&usage, "play takes one file");

    int renderer_index = RENDERER_AUTO;
    int format_index = EVENTS_JSON;
    PlayOptions options = {.path = files[0],
                           .level = level,
                           .is_headless = is_headless,
                           .is_benchmark = is_benchmark,
                           .ticks = TICK_NEVER,
                           .seed = -1,
                           .record = record,
                           .replay = replay,
                           .screenshot = screenshot,
                           .state = state};
    if (!option_size(&usage, "--size", size, &options.size) ||
        !option_choice(&usage, "--renderer", renderer, renderers, &renderer_index) ||
        !option_choice(&usage, "--events", events, formats, &format_index) ||
        !option_count(&usage, "--seed", seed, &options.seed) ||
        !option_count(&usage, "--ticks", ticks, &options.ticks))
        return EXIT_USAGE;
    options.renderer = (RendererChoice)renderer_index;
    options.events = (EventFormat)format_index;

    /* A broken file is waited for, but a wrong name is most likely a slip of the hand. */
    struct stat status;
    if (stat(options.path, &status) != 0)
        return command_fail("cannot play %s: %s", options.path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return command_fail("cannot play %s: it is not a file", options.path);

    signals_catch();
    g_autoptr(GError) error = NULL;
    return player_run(&options, &error) ? EXIT_FINE : command_fail("%s", error->message);
}
