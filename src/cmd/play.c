#include <string.h>
#include <unistd.h>

#include "app/app.h"
#include "cmd/walk_options.h"
#include "export/film/film.h"
#include "host/signals.h"
#include "project/games.h"

static ExitStatus play_or_drive(char **arguments, bool is_driven)
{
    static const char *const renderers[] = {"auto", "gpu", "cpu", NULL};
    static const char *const formats[] = {"json", "text", "none", NULL};
    PlayOptions options = {.is_driven = is_driven, .ticks = TICK_NEVER, .seed = -1};
    const char *size = NULL;
    const char *renderer = NULL;
    const char *events = NULL;
    const char *seed = NULL;
    const char *ticks = NULL;
    char *walk[WALK_SETTING_COUNT] = {0};
    gboolean is_headless = FALSE;
    gboolean is_benchmark = FALSE;
    gboolean is_lockstep = FALSE;
    const GOptionEntry entries[] = {
        WALK_OPTION_ENTRIES(&options.level, walk),
        TEXT_OPTION("size", 0, &size, "Size of the window and the screenshot", "WxH"),
        TEXT_OPTION("renderer", 0, &renderer, "Which painter fills the window", "auto|gpu|cpu"),
        TEXT_OPTION("events", 0, &events, "Form of the event log on stdout", "json|text|none"),
        TEXT_OPTION("seed", 0, &seed, "Start the random numbers from N", "N"),
        TEXT_OPTION("record", 0, &options.record, "Write the event log to a file as well", "LOG"),
        TEXT_OPTION("replay", 0, &options.replay, "Take the input from an event log", "LOG"),
        FLAG_OPTION("headless", &is_headless, "Open no window"),
        TEXT_OPTION("ticks", 0, &ticks, "End after N ticks; 60 make a second", "N"),
        TEXT_OPTION("screenshot", 0, &options.screenshot, "Write a picture when the run ends",
                    "PNG"),
        TEXT_OPTION("film", 0, &options.film, "Record the run as a .gif or an .apng", "FILE"),
        TEXT_OPTION("state", 0, &options.state, "Write the state of play when the run ends",
                    "JSON"),
        {"expect", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.expected,
         "Fail unless this formula holds when the run ends", "FORMULA"},
        TEXT_OPTION("root", 0, &options.root, "Let levels read nothing outside this folder", "DIR"),
        FLAG_OPTION("benchmark", &is_benchmark, "Draw every tick without waiting, and time it"),
        is_driven ? FLAG_OPTION("lockstep", &is_lockstep, "Let time pass only at a step command")
                  : (GOptionEntry){0},
        {0},
    };
    const Usage play = {
        "play", PLAY_OPERAND,
        "  diorama play level.tmx\n"
        "  diorama play paddle\n\n"
        "Shows a level, a folder of levels or a shipped game, and follows every save.\n"
        "H lists the keys.",
        entries, "--walk"};
    const Usage drive = {
        "drive", "[" PLAY_OPERAND "]",
        "  my-game | diorama drive\n\n"
        "Reads messages on stdin and writes events on stdout; see diorama-protocol(7).",
        entries, "--walk"};
    g_auto(Usage) usage = is_driven ? drive : play;
    g_autofree char **spelled_out = with_walk_spelled_out(arguments);
    g_auto(GStrv) files = usage_parse(&usage, spelled_out);
    if (!files)
        return EXIT_USAGE;
    if (g_strv_length(files) > 1 || (!files[0] && !is_driven))
        return usage_error(&usage, "%s takes one file, folder or game", usage.name);

    int renderer_index = RENDERER_AUTO;
    int format_index = EVENTS_JSON;
    if (!option_walk(&usage, walk, &options.walk) ||
        !option_size(&usage, "--size", size, &options.size) ||
        !option_choice(&usage, "--renderer", renderer, renderers, &renderer_index) ||
        !option_choice(&usage, "--events", events, formats, &format_index) ||
        !option_count(&usage, "--seed", seed, &options.seed) ||
        !option_count(&usage, "--ticks", ticks, &options.ticks))
        return EXIT_USAGE;
    if (options.film && !film_format_of(options.film))
        return usage_error(&usage, "--film is \"%s\", but should end in .gif or .apng",
                           options.film);
    options.is_headless = is_headless;
    options.is_benchmark = is_benchmark;
    options.is_lockstep = is_lockstep;
    options.renderer = (RendererChoice)renderer_index;
    options.events = (EventFormat)format_index;

    /* Play waits for a broken file to be mended, but a missing one is most likely a typo. */
    g_autoptr(GError) error = NULL;
    g_autofree char *path =
        files[0] ? games_resolve(files[0], root_given(options.root), &error) : NULL;
    if (error)
        return command_fail("cannot play %s: %s", files[0], error->message);
    options.path = path;
    if (path && g_file_test(files[0], G_FILE_TEST_IS_DIR)) {
        g_autofree char *game = g_build_filename(files[0], PROJECT_SCENE, NULL);
        options.folder = files[0];
        options.lists_levels = !is_driven && strcmp(path, game) != 0;
    }

    signals_catch();
    ExitStatus status = app_run(&options, &error) ? EXIT_FINE : command_fail("%s", error->message);
    if (app_has_left_a_thread()) {
        fflush(NULL);
        _exit((int)status);
    }
    return status;
}

ExitStatus command_play(char **arguments)
{
    return play_or_drive(arguments, false);
}

ExitStatus command_drive(char **arguments)
{
    return play_or_drive(arguments, true);
}
