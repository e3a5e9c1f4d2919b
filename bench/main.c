#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"

static const struct {
    const char *name;
    void (*run)(void);
} BENCHMARKS[] = {
    {"batch", bench_batch},         {"picture", bench_huge_picture},
    {"reload", bench_reload},       {"frame", bench_frame_cost},
    {"collision", bench_collision}, {"automaton", bench_automaton},
    {"check", bench_check},         {"png", bench_png},
    {"growth", bench_growth},       {"sprites", bench_sprites},
    {"driven", bench_driven},       {"gpu", bench_gpu},
    {"folder", bench_folder},       {"chase", bench_chase},
    {"worlds", bench_worlds},       {"rules", bench_rules},
    {"reach", bench_reach},         {"diff", bench_diff},
    {"atlas", bench_atlas},         {"kinds", bench_kinds},
    {"objects", bench_objects},
};

gboolean has_display(void)
{
    return g_getenv("DISPLAY") || g_getenv("WAYLAND_DISPLAY");
}

double seconds_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static int compare(const void *first, const void *second)
{
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

double time_command(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *complaint = NULL;
    int status = -1;
    double start = seconds_now();
    g_spawn_sync(NULL, (char *[]){"sh", "-c", command, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                 NULL, &complaint, &status, NULL);
    if (status != 0)
        g_error("%s failed: %s", command, complaint);
    return seconds_now() - start;
}

Load *load_or_fail(const char *path)
{
    g_autoptr(AssetCache) assets = asset_cache_create(READ_AS_IS);
    Load *loaded = load_level(assets, &(LoadOptions){path});
    if (faults_first_error(loaded->faults))
        g_error("%s", faults_first_error(loaded->faults)->line);
    return loaded;
}

void await_line(FILE *log, const char *word)
{
    char line[1024];
    do {
        if (!fgets(line, sizeof line, log))
            g_error("the player ended before \"%s\"", word);
    } while (!strstr(line, word));
}

void write_file(const char *path, const GString *text)
{
    unlink(path); /* or GLib would leave the end of a longer file */
    if (!g_file_set_contents_full(path, text->str, (gssize)text->len, G_FILE_SET_CONTENTS_NONE,
                                  0666, NULL))
        g_error("cannot write %s", path);
}

GString *map_begin(int width, int height, int layers, uint64_t seed)
{
    enum { PATCH = 6, VARIANTS = 4 };
    GString *text = g_string_new(NULL);
    g_string_printf(
        text,
        "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image "
        "source='tiles.png'/></tileset>\n",
        width, height);
    Random random = {seed};
    for (int layer = 0; layer < layers; layer++) {
        g_string_append_printf(text,
                               "<layer name='l%d' width='%d' height='%d'><data encoding='csv'>",
                               layer, width, height);
        for (int cell = 0; cell < width * height; cell++) {
            Random of_patch = {seed +
                               (uint64_t)(cell / width / PATCH * width + cell % width / PATCH)};
            uint64_t tile = layer == 0 ? random_bits(&of_patch) + random_bits(&random) % VARIANTS
                                       : random_bits(&random);
            gboolean is_empty = layer > 0 && random_fraction(&random) > 0.15;
            g_string_append_printf(text, "%s%d", cell ? "," : "",
                                   is_empty ? 0 : (int)(tile % DEMO_TILES) + 1);
        }
        g_string_append(text, "</data></layer>\n");
    }
    return text;
}

void write_map(const char *path, int side, int layers, uint64_t seed)
{
    g_autoptr(GString) text = map_begin(side, side, layers, seed);
    write_file(path, g_string_append(text, "</map>\n"));
}

/* With arguments, runs only the benchmarks that they name. */
int main(int count, char **arguments)
{
    g_autofree char *folder = g_dir_make_tmp("diorama-bench-XXXXXX", NULL);
    if (!folder || chdir(folder) != 0)
        g_error("cannot make a folder to work in");
    g_setenv("DIORAMA", PROGRAM_PATH, TRUE);
    g_setenv("TILES", PROJECT_ROOT "/assets/harbour/tiles.png", TRUE);
    g_setenv("FOLDER", folder, TRUE);
    g_setenv("QT_QPA_PLATFORM", "offscreen", TRUE);
    time_command(
        "command -v tmxrasterizer >/dev/null || { echo 'install Tiled first' >&2; false; }");
    time_command("cp \"$TILES\" tiles.png");

    for (size_t i = 0; i < G_N_ELEMENTS(BENCHMARKS); i++) {
        if (count == 1 || g_strv_contains((const char *const *)arguments + 1, BENCHMARKS[i].name))
            BENCHMARKS[i].run();
        fflush(stdout);
    }
    time_command("rm -r \"$FOLDER\"");
    return 0;
}
