/* A save against opening, for levels of many maps, through the whole program. */
#include "bench.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"

enum { SAVES = 11, LDTK_LEVELS = 200, SAVED_LEVEL = 8, SETTLING_US = 200000 };

typedef struct {
    GPid id;
    FILE *log;
    double opening; /* seconds to the first frame */
} Player;

static Player player_start(const char *path)
{
    char *command[] = {PROGRAM_PATH, "play", (char *)path, "--size", "1280x720", NULL};
    Player player = {0};
    int out = -1;
    double start = seconds_now();
    if (!g_spawn_async_with_pipes(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &player.id, NULL, &out, NULL, NULL))
        g_error("cannot start the player");
    player.log = fdopen(out, "r");
    await_line(player.log, "loaded");
    player.opening = seconds_now() - start;
    return player;
}

static char *read_of_process(const Player *player, const char *name)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", player->id, name);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return text;
}

static double processor_seconds(const Player *player)
{
    enum { USER = 12, SYSTEM = 13 }; /* counted from the end of the program's name */
    g_autofree char *status = read_of_process(player, "stat");
    g_auto(GStrv) words = g_strsplit(strrchr(status, ')'), " ", -1);
    return (g_ascii_strtod(words[USER], NULL) + g_ascii_strtod(words[SYSTEM], NULL)) /
           (double)sysconf(_SC_CLK_TCK);
}

/* Returns the most megabytes that it has held. */
static double player_stop(const Player *player)
{
    g_autofree char *status = read_of_process(player, "status");
    kill(player->id, SIGTERM);
    waitpid(player->id, NULL, 0);
    fclose(player->log);
    return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) / 1024;
}

/* The files "0" and "1" take turns as `saved`. */
static void time_saves(const char *title, const char *path, const char *saved, double least_memory)
{
    Player player = player_start(path);
    double times[SAVES];
    for (int save = 0; save < SAVES; save++) {
        time_command("cp %d next", save % 2);
        g_usleep(SETTLING_US);
        double start = seconds_now();
        if (rename("next", saved) != 0)
            g_error("cannot save %s", saved);
        await_line(player.log, "reloaded");
        times[save] = seconds_now() - start;
    }
    double megabytes = player_stop(&player);
    double save = median(times, SAVES);
    printf("worlds: %s: a save in %.0f ms, %.1fx as fast as opening (%.0f ms); %.0f MB, %.1fx one "
           "small map\n",
           title, save * 1000, player.opening / save, player.opening * 1000, megabytes,
           megabytes / least_memory);
}

static void name_tileset_file(const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    g_autoptr(GString) map = g_string_new(text);
    g_string_replace(map, "<tileset ", "<tileset source='rich.tsx' ", 1);
    write_file(path, map);
}

/* Each of its tiles has a class, a property and a collision shape. */
static void write_rich_tileset(void)
{
    g_autoptr(GString) text = g_string_new(
        "<tileset name='t' tilewidth='16' tileheight='16'><image source='tiles.png'/>\n");
    for (int id = 0; id < DEMO_TILES; id++)
        g_string_append_printf(text,
                               "<tile id='%d' type='c%d'><properties><property name='p' "
                               "value='%d'/></properties><objectgroup><object width='8' "
                               "height='8'/></objectgroup></tile>\n",
                               id, id % 9, id);
    write_file("rich.tsx", g_string_append(text, "</tileset>"));
}

static void write_world(int count, int side, gboolean shares_tileset)
{
    int columns = (int)ceil(sqrt(count));
    g_autoptr(GString) world = g_string_new("{\"maps\":[");
    for (int i = 0; i < count + 2; i++) {
        g_autofree char *path =
            i < count ? g_strdup_printf("%d.tmx", i) : g_strdup_printf("%d", i - count);
        write_map(path, side, 4, (uint64_t)i);
        if (shares_tileset)
            name_tileset_file(path);
        if (i < count)
            g_string_append_printf(world, "%s{\"fileName\":\"%s\",\"x\":%d,\"y\":%d}\n",
                                   i ? "," : "", path, i % columns * side * 16,
                                   i / columns * side * 16);
    }
    write_file("all.world", g_string_append(world, "]}"));
}

/* Three layers of 40x30 cells, with a tile to a line as LDtk writes them. */
static void append_level(GString *text, int index, uint64_t seed)
{
    enum { COLUMNS = 40, ROWS = 30 };
    Random random = {seed};
    g_string_append_printf(text,
                           "{'identifier':'L%d','worldX':%d,'worldY':%d,'pxWid':%d,'pxHei':%d,"
                           "'layerInstances':[",
                           index, index % 14 * COLUMNS * 16, index / 14 * ROWS * 16, COLUMNS * 16,
                           ROWS * 16);
    for (int layer = 0; layer < 3; layer++) {
        g_string_append_printf(text,
                               "%s{'__identifier':'l%d','__type':'Tiles','layerDefUid':1,"
                               "'__gridSize':16,'__tilesetDefUid':1,'gridTiles':[",
                               layer ? "," : "", layer);
        for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
            int tile = (int)(random_bits(&random) % 64);
            if (cell == 0 || layer == 2 || random_fraction(&random) < 0.15)
                g_string_append_printf(text, "%s{'px':[%d,%d],'src':[%d,%d],'f':0,'t':%d,'a':1}",
                                       cell ? ",\n" : "", cell % COLUMNS * 16, cell / COLUMNS * 16,
                                       tile % 8 * 16, tile / 8 * 16, tile);
        }
        g_string_append(text, "]}");
    }
    g_string_append(text, "]}");
}

static void write_json(const char *path, GString *text)
{
    g_strdelimit(text->str, "'", '"');
    write_file(path, text);
}

static void write_level(const char *path, int index, uint64_t seed)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_level(text, index, seed);
    write_json(path, text);
}

/* `seed` is that of the level that is saved. */
static void write_project(const char *path, gboolean is_split, uint64_t seed)
{
    g_autoptr(GString) text =
        g_string_new("{'defs':{'layers':[{'uid':1}],'tilesets':[{'uid':1,'relPath':'tiles.png',"
                     "'tileGridSize':16}]},\n'levels':[");
    for (int i = 0; i < LDTK_LEVELS; i++) {
        g_autofree char *file = g_strdup_printf("%d.ldtkl", i);
        g_string_append(text, i ? ",\n" : "");
        if (is_split) {
            write_level(file, i, (uint64_t)i);
            g_string_append_printf(
                text, "{'identifier':'L%d','worldX':%d,'worldY':%d,'externalRelPath':'%s'}", i,
                i % 14 * 640, i / 14 * 480, file);
        } else {
            append_level(text, i, i == SAVED_LEVEL ? seed : (uint64_t)i);
        }
    }
    write_json(path, g_string_append(text, "]}"));
}

static void time_ldtk(double least_memory)
{
    write_project("p.ldtk", TRUE, 0);
    write_level("0", SAVED_LEVEL, 1000);
    write_level("1", SAVED_LEVEL, 1001);
    time_saves("200 LDtk levels in their own files", "p.ldtk", "8.ldtkl", least_memory);
    write_project("p.ldtk", FALSE, 0);
    write_project("0", FALSE, 1000);
    write_project("1", FALSE, 1001);
    time_saves("200 LDtk levels in one file", "p.ldtk", "p.ldtk", least_memory);
}

/* The share of a core that it takes to show a map whose first tile changes ten times a second. */
static double idle_share(int layers, double *megabytes)
{
    enum { CELLS = 128 * 128, TILES_A_LAYER = 20, SECONDS = 4 };
    g_autoptr(GString) text = g_string_new(
        "<map orientation='orthogonal' width='128' height='128' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='tiles.png'/>"
        "<tile id='0'><animation><frame tileid='1' duration='100'/><frame tileid='2' "
        "duration='100'/></animation></tile></tileset>\n");
    Random random = {1};
    for (int layer = 0; layer < layers; layer++) {
        g_string_append(text, "<layer><data encoding='csv'>1");
        for (int cell = 1; cell < CELLS; cell++) {
            gboolean has_tile = layer == 0 || random_bits(&random) % CELLS < TILES_A_LAYER;
            g_string_append_printf(text, ",%d",
                                   has_tile ? 2 + (int)(random_bits(&random) % 64) : 0);
        }
        g_string_append(text, "</data></layer>\n");
    }
    write_file("sparse.tmx", g_string_append(text, "</map>"));
    Player player = player_start("sparse.tmx");
    double before = processor_seconds(&player);
    g_usleep((gulong)SECONDS * G_USEC_PER_SEC);
    double share = (processor_seconds(&player) - before) / SECONDS;
    *megabytes = player_stop(&player);
    return share;
}

void bench_worlds(void)
{
    if (!has_display()) {
        puts("worlds: needs a display");
        return;
    }
    write_map("small.tmx", 16, 4, 0);
    Player small = player_start("small.tmx");
    double least_memory = player_stop(&small);
    write_world(1000, 16, FALSE);
    time_saves("1,000 maps", "all.world", "0.tmx", least_memory);
    write_world(4000, 16, FALSE);
    time_saves("4,000 maps", "all.world", "0.tmx", least_memory);
    write_rich_tileset();
    write_world(1000, 16, TRUE);
    time_saves("1,000 maps that share a tileset", "all.world", "0.tmx", least_memory);
    write_world(36, 256, FALSE);
    time_saves("36 maps of 256x256", "all.world", "0.tmx", least_memory);
    time_ldtk(least_memory);

    double megabytes = 0;
    double one = idle_share(1, &megabytes);
    double many = idle_share(200, &megabytes);
    printf("worlds: 200 sparse, animated layers: %.1f%% of a core while idle, against %.1f%% for "
           "one; %.0f MB, %.1fx one small map\n",
           many * 100, one * 100, megabytes, megabytes / least_memory);
}
