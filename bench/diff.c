/* diff against check, for maps that share a large tileset: as two folders and as two worlds. */
#include "bench.h"

#include <string.h>

enum { RUNS = 5, MAPS = 200, SIDE = 40, LAYERS = 3, TILES = 5000 };

static void write_tileset(const char *path)
{
    g_autoptr(GString) text = g_string_new(
        "<tileset name='t' tilewidth='2' tileheight='2'><image source='tiles.png'/>\n");
    for (int id = 0; id < TILES; id++)
        g_string_append_printf(
            text,
            "<tile id='%d'><properties><property name='cost' type='int' value='%d'/></properties>"
            "<objectgroup><object id='1' x='0' y='1' width='2' height='1'/></objectgroup></tile>\n",
            id, id % 7);
    write_file(path, g_string_append(text, "</tileset>\n"));
}

/* Every tenth map has an object that moves with `edit`. */
static void write_side(const char *folder, int edit)
{
    time_command("mkdir -p %s/maps && cp tiles.png %s/maps", folder, folder);
    g_autofree char *tileset = g_strdup_printf("%s/maps/t.tsx", folder);
    write_tileset(tileset);
    g_autoptr(GString) world = g_string_new("{\"type\":\"world\",\"maps\":[");
    for (int i = 0; i < MAPS; i++) {
        g_autoptr(GString) map = map_begin(SIDE, SIDE, LAYERS, (uint64_t)i);
        gssize start = strstr(map->str, "<tileset") - map->str;
        g_string_erase(map, start, strchr(map->str, '\n') - map->str - start);
        g_string_insert(map, start, "<tileset firstgid='1' source='t.tsx'/>");
        g_string_append_printf(map, "<objectgroup><object id='1' x='%d'/></objectgroup></map>\n",
                               i % 10 == 0 ? edit : 0);
        g_autofree char *path = g_strdup_printf("%s/maps/%03d.tmx", folder, i);
        write_file(path, map);
        g_string_append_printf(world, "%s{\"fileName\":\"maps/%03d.tmx\",\"x\":%d,\"y\":0}",
                               i ? "," : "", i, i * SIDE * 16);
    }
    g_autofree char *path = g_strdup_printf("%s/all.world", folder);
    write_file(path, g_string_append(world, "]}\n"));
}

typedef struct {
    double seconds[RUNS], megabytes[RUNS];
} Runs;

static void measure(Runs *runs, int run, const char *arguments, int status)
{
    runs->seconds[run] = time_command(
        "env time -q -f %%M -o peak \"$DIORAMA\" %s >/dev/null; test $? = %d", arguments, status);
    g_autofree char *peak = NULL;
    if (!g_file_get_contents("peak", &peak, NULL, NULL))
        g_error("GNU time did not report on %s", arguments);
    runs->megabytes[run] = g_ascii_strtod(peak, NULL) / 1024;
}

static void compare(const char *title, const char *name)
{
    g_autofree char *checking = g_strdup_printf("check after/%s", name);
    g_autofree char *comparing = g_strdup_printf("diff before/%s after/%s", name, name);
    Runs peer;
    Runs ours;
    for (int run = 0; run < RUNS; run++) {
        measure(&peer, run, checking, 0);
        measure(&ours, run, comparing, 1);
    }
    printf("diff: %s, %.2fx the time of check (%.2f s) and %.2fx its memory (%.0f MB)\n", title,
           median(ours.seconds, RUNS) / median(peer.seconds, RUNS), median(ours.seconds, RUNS),
           median(ours.megabytes, RUNS) / median(peer.megabytes, RUNS),
           median(ours.megabytes, RUNS));
}

void bench_diff(void)
{
    write_side("before", 0);
    write_side("after", 16);
    compare("two folders of 200 maps", "maps");
    compare("two worlds of them", "all.world");
}
