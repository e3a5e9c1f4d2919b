#include <string.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/text.h"
#include "cmd/command.h"
#include "export/batch.h"
#include "export/film/film.h"
#include "export/gallery.h"
#include "host/signals.h"
#include "project/games.h"

enum { MOST_FRAMES = 100000 };

#define LIST_OPTION(name, list, help)                                                              \
    ((GOptionEntry){name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, list, help, "NAME"})

/* The options that need checking, as they were typed. */
typedef struct {
    const char *threads, *background, *camera, *size, *scale, *tile_size;
    const char *ticks, *seed, *advance, *frames, *frame_duration;
} OptionTexts;

static bool read_background(const Usage *usage, const char *text, RenderSettings *settings)
{
    settings->has_background = text != NULL;
    if (!text || strcmp(text, "transparent") == 0 || colour_parse_css(text, &settings->background))
        return true;
    return !usage_error(
        usage, "--background is \"%s\", but should be transparent, #rgb, #rrggbb or #rrggbbaa",
        text);
}

static bool read_camera(const Usage *usage, const char *text, RenderSettings *settings)
{
    if (!text)
        return true;
    g_auto(GStrv) parts = g_strsplit(text, ",", 2);
    Vec *camera = &settings->camera;
    settings->has_camera = true;
    return (g_strv_length(parts) == 2 && text_to_number(parts[0], &camera->x) &&
            text_to_number(parts[1], &camera->y) && fabs(camera->x) <= LIMIT_COORDINATE &&
            fabs(camera->y) <= LIMIT_COORDINATE) ||
           !usage_error(usage, "--camera is \"%s\", but should be like 320,-64", text);
}

static bool read_size(const Usage *usage, const char *text, RenderSettings *settings)
{
    if (text && strpbrk(text, "xX"))
        return option_size(usage, "--size", text, &settings->size);
    if (settings->has_camera)
        return !usage_error(usage, "--camera needs the size of its view, as in --size 640x360");
    int64_t side = 0;
    bool is_valid = option_range(usage, "--size", text, 1, LIMIT_PICTURE_SIDE, &side);
    settings->size = (Size){(int)side, (int)side};
    return is_valid;
}

static bool read_scale(const Usage *usage, const char *text, RenderSettings *settings)
{
    return !text || (text_to_number(text, &settings->scale) && settings->scale > 0) ||
           !usage_error(usage, "--scale is \"%s\", but should be a number above 0, such as 0.5",
                        text);
}

static bool read_texts(const Usage *usage, const OptionTexts *texts, RenderSettings *settings)
{
    settings->has_frame_duration = texts->frame_duration != NULL;
    return option_range(usage, "-j", texts->threads, 1, MOST_THREADS, &settings->threads) &&
           read_background(usage, texts->background, settings) &&
           read_camera(usage, texts->camera, settings) && read_size(usage, texts->size, settings) &&
           read_scale(usage, texts->scale, settings) &&
           option_range(usage, "--tilesize", texts->tile_size, 1, LIMIT_PICTURE_SIDE,
                        &settings->tile_size) &&
           option_count(usage, "--ticks", texts->ticks, &settings->ticks) &&
           option_count(usage, "--seed", texts->seed, &settings->seed) &&
           option_range(usage, "--advance-animations", texts->advance, 0, G_MAXINT,
                        &settings->advance) &&
           option_range(usage, "--frames", texts->frames, 0, MOST_FRAMES, &settings->frames) &&
           option_range(usage, "--frame-duration", texts->frame_duration, 0, G_MAXINT,
                        &settings->frame_duration);
}

static bool names_stdout(const char *path)
{
    return g_strv_contains((const char *const[]){"-", "/dev/stdout", "/dev/fd/1", NULL}, path);
}

static bool read_stdout(const Usage *usage, RenderSettings *settings)
{
    settings->writes_stdout = names_stdout(settings->output);
    if (!settings->writes_stdout)
        return true;
    if (settings->has_gallery || settings->frames > 0)
        return !usage_error(
            usage, "--gallery and --frames write several files, so they cannot go to stdout");
    if (isatty(STDOUT_FILENO))
        return !usage_error(
            usage, "stdout is a terminal, which cannot show a PNG; send it to a file or a pipe");
    g_free(settings->output);
    settings->output = g_strdup("/dev/stdout");
    return true;
}

static bool read_film(const Usage *usage, RenderSettings *settings)
{
    const FilmFormat *format = film_format_of(settings->output);
    settings->writes_film = format && !g_file_test(settings->output, G_FILE_TEST_IS_DIR);
    if (!settings->writes_film)
        return true;
    if (settings->has_gallery)
        return !usage_error(usage, "--gallery writes a folder, so it cannot go to %s",
                            settings->output);
    return (settings->frame_duration >= format->shortest_frame_ms &&
            settings->frame_duration <= FILM_LONGEST_FRAME_MS) ||
           !usage_error(usage,
                        "--frame-duration is %" G_GINT64_FORMAT
                        ", but for %s it should be from %d to %d",
                        settings->frame_duration, format->extension, format->shortest_frame_ms,
                        FILM_LONGEST_FRAME_MS);
}

/* Lets the operand name a shipped game, but only for a single picture: in a batch, a missing folder
 * must not be taken for a game. */
static void read_game(RenderSettings *settings)
{
    char **inputs = settings->inputs;
    if (g_strv_length(inputs) != 1 || settings->list || g_file_test(*inputs, G_FILE_TEST_EXISTS) ||
        !settings_name_one_picture(settings))
        return;
    char *game = games_resolve(*inputs, root_given(settings->root), NULL);
    if (game) {
        g_free(*inputs);
        *inputs = game;
    }
}

static bool names_other_picture(const char *path)
{
    static const char *const extensions[] = {".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return !g_file_test(path, G_FILE_TEST_IS_DIR);
    return false;
}

static bool read_operands(const Usage *usage, RenderSettings *settings)
{
    char **inputs = settings->inputs;
    if (!settings->output && g_strv_length(inputs) == 2 &&
        (path_has_extension(inputs[1], ".png") || film_format_of(inputs[1]) ||
         names_stdout(inputs[1])))
        settings->output = g_steal_pointer(&inputs[1]);
    const char *output =
        !settings->output && g_strv_length(inputs) == 2 ? inputs[1] : settings->output;
    if (output && names_other_picture(output))
        return !usage_error(usage, "render writes only PNG, GIF and APNG, so it cannot write %s",
                            output);
    if (!inputs[0] && !settings->list)
        return !usage_error(usage, "render needs a file, a folder or --files-from");
    if (!settings->output || !*settings->output)
        return !usage_error(
            usage, "render needs -o, with a picture that ends in .png, .gif or .apng, or a folder");
    if (settings->smooths && settings->has_no_smoothing)
        return !usage_error(usage, "--smoothing and --no-smoothing contradict each other");
    if (!read_stdout(usage, settings) || !read_film(usage, settings))
        return false;
    read_game(settings);
    return true;
}

static ExitStatus render(const RenderSettings *settings)
{
    if (settings->root && !g_file_test(settings->root, G_FILE_TEST_IS_DIR))
        return command_fail("--root is %s, which is not a folder", settings->root);
    bool is_complete = true;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) tasks = plan_tasks(settings, &is_complete, &error);
    g_autoptr(Gallery) gallery =
        tasks && settings->has_gallery ? gallery_start(settings, tasks, &error) : NULL;
    if (!tasks || error)
        return command_fail("%s", error->message);

    signals_catch();
    batch_run(settings, tasks, gallery);
    if (signals_ask_to_stop())
        return command_fail("interrupted; every picture that is there is whole");
    if (gallery && !gallery_write(gallery, &error))
        return command_fail("%s", error->message);
    for (guint i = 0; i < tasks->len; i++)
        is_complete &= g_array_index(tasks, Task, i).is_drawn;
    return is_complete ? EXIT_FINE : EXIT_FAULT;
}

ExitStatus command_render(char **arguments)
{
    RenderSettings settings = {
        .scale = 1, .frame_duration = 100, .should_stop = signals_ask_to_stop};
    LayerFilter *filter = &settings.filter;
    OptionTexts texts = {0};
    const GOptionEntry entries[] = {
        TEXT_OPTION("output", 'o', &settings.output,
                    "The picture or film to write, - for stdout, or a folder for many", "OUT"),
        TEXT_OPTION("files-from", 0, &settings.list,
                    "Draw the files listed, one a line; - is stdin", "LIST"),
        TEXT_OPTION("root", 0, &settings.root,
                    "Read nothing outside this folder, and keep paths below it", "DIR"),
        TEXT_OPTION("jobs", 'j', &texts.threads, "Use N threads, not one a core", "N"),
        FLAG_OPTION("gallery", &settings.has_gallery,
                    "Add index.html, an atlas that pans and zooms"),
        TEXT_OPTION("level", 0, &settings.level,
                    "One level of an LDtk project, or one map of a world", "NAME"),
        TEXT_OPTION("background", 0, &texts.background, "Instead of the level's own",
                    "COLOUR|transparent"),
        FLAG_OPTION("shapes", &settings.shows_shapes,
                    "Add the editor's rectangles, polygons and points"),
        TEXT_OPTION("camera", 0, &texts.camera, "Draw what a player sees from this top left corner",
                    "X,Y"),
        TEXT_OPTION("size", 0, &texts.size,
                    "The camera's view, or a square to shrink the picture into", "WxH|N"),
        TEXT_OPTION("scale", 's', &texts.scale, "Enlarge or shrink the picture", "FACTOR"),
        TEXT_OPTION("tilesize", 't', &texts.tile_size, "Scale so that a tile has this size", "N"),
        FLAG_OPTION("smoothing", &settings.smooths, "Smooth enlarged and rotated art"),
        FLAG_OPTION("no-smoothing", &settings.has_no_smoothing, "Do not average shrunken art"),
        {"anti-aliasing", 'a', 0, G_OPTION_ARG_NONE, &settings.softens_edges,
         "Soften the edges of rotated art", NULL},
        FLAG_OPTION("ignore-visibility", &filter->ignores_visibility, "Draw hidden layers too"),
        LIST_OPTION("hide-layer", &filter->hidden_layers, "Leave out this layer"),
        LIST_OPTION("show-layer", &filter->shown_layers, "Draw only the layers so named"),
        FLAG_OPTION("hide-tile-layers", &filter->hides_tile_layers, "Leave out tile layers"),
        FLAG_OPTION("hide-object-layers", &filter->hides_object_layers, "Leave out object layers"),
        FLAG_OPTION("hide-image-layers", &filter->hides_image_layers, "Leave out image layers"),
        LIST_OPTION("hide-object", &filter->hidden_objects, "Leave out the objects of this name"),
        LIST_OPTION("show-object", &filter->shown_objects, "Draw only the objects so named"),
        TEXT_OPTION("ticks", 0, &texts.ticks, "Play for N ticks first", "N"),
        TEXT_OPTION("seed", 0, &texts.seed, "Start the random numbers from N", "N"),
        TEXT_OPTION("advance-animations", 0, &texts.advance, "Show animations this much later",
                    "MS"),
        TEXT_OPTION("frames", 0, &texts.frames, "Write N numbered pictures, or a film of N frames",
                    "N"),
        TEXT_OPTION("frame-duration", 0, &texts.frame_duration, "The time between those (100)",
                    "MS"),
        {0},
    };
    g_auto(Usage) usage = {
        "render", "PATH...",
        "  diorama render level.tmx -o level.png\n"
        "  diorama render level.tmx -o level.gif\n"
        "  diorama render maps -o pictures --gallery\n\n"
        "Draws maps, worlds, LDtk projects and scenes, or folders of them, into PNG files.\n"
        "An OUT that ends in .gif or .apng is a film of one level's animations.",
        entries};
    g_auto(GStrv) operands = usage_parse(&usage, arguments);
    settings.inputs = operands;
    if (!operands || !read_texts(&usage, &texts, &settings) || !read_operands(&usage, &settings))
        return EXIT_USAGE;
    return render(&settings);
}
