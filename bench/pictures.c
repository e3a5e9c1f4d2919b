/* Against tmxrasterizer, through the whole program. */
#include "bench.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "base/file.h"
#include "base/folder.h"

enum { RUNS = 3, MAPS = 100 };

static double bytes_in(const char *folder)
{
    g_auto(GStrv) names = folder_list(folder, ".png");
    double total = 0;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        total += (double)file_stamp(path).size;
    }
    return total;
}

void write_maps(void)
{
    time_command("rm -rf maps peer && mkdir maps peer && cp tiles.png maps");
    for (int i = 0; i < MAPS; i++) {
        g_autofree char *path = g_strdup_printf("maps/%d.tmx", i);
        write_map(path, i % 10 == 0 ? 256 : 24 + i, 3, (uint64_t)i);
    }
}

void bench_batch(void)
{
    write_maps();
    double peer[RUNS];
    double ours[RUNS];
    for (int run = 0; run < RUNS; run++) {
        time_command("rm -rf ours peer/*");
        peer[run] = time_command("cd maps && ls *.tmx | xargs -P \"$(nproc)\" -I{} tmxrasterizer "
                                 "--no-smoothing {} ../peer/{}.png");
        ours[run] = time_command("\"$DIORAMA\" render maps -o ours --no-smoothing");
    }
    printf("batch: %d maps in %.2f s, %.1fx as fast as tmxrasterizer on every core, at %.2fx its "
           "bytes\n",
           MAPS, median(ours, RUNS), median(peer, RUNS) / median(ours, RUNS),
           bytes_in("ours") / bytes_in("peer"));
}

/* $LEVELS names a folder of real levels to use instead. */
void bench_atlas(void)
{
    if (!g_getenv("LEVELS"))
        write_maps();
    double plain[RUNS];
    double atlas[RUNS];
    for (int run = 0; run < RUNS; run++) {
        time_command("rm -rf plain atlas");
        plain[run] = time_command("\"$DIORAMA\" render \"${LEVELS:-maps}\" -o plain");
        atlas[run] = time_command("\"$DIORAMA\" render \"${LEVELS:-maps}\" -o atlas --gallery");
    }
    printf("atlas: %.2f s, %.2fx the %.2f s of the plain batch\n", median(atlas, RUNS),
           median(atlas, RUNS) / median(plain, RUNS), median(plain, RUNS));
}

/* $LEVELS names a folder of real levels to use instead. The peer cannot draw them all: LDtk's, and
 * those of a newer Tiled, count against us alone. */
void bench_check(void)
{
    if (!g_getenv("LEVELS"))
        write_maps();
    time_command(
        "find \"${LEVELS:-maps}\" -type f \\( -name '*.tmx' -o -name '*.tmj' \\) -print0 >list");
    double peer[RUNS];
    double ours[RUNS];
    for (int run = 0; run < RUNS; run++) {
        peer[run] = time_command("xargs -0 -n 1 -P \"$(nproc)\" sh -c "
                                 "'tmxrasterizer \"$0\" $$.png; rm -f $$.png' <list");
        ours[run] = time_command("\"$DIORAMA\" check \"${LEVELS:-maps}\" >/dev/null");
    }
    printf("check: %.3f s, %.1fx as fast as tmxrasterizer draws the maps on every core\n",
           median(ours, RUNS), median(peer, RUNS) / median(ours, RUNS));
}

void bench_huge_picture(void)
{
    const int sides[2] = {324, 1024};
    double seconds[2][RUNS];
    for (int i = 0; i < 2; i++) {
        write_map("huge.tmx", sides[i], 2, 1);
        for (int run = 0; run < RUNS; run++)
            seconds[i][run] = time_command("rm -f huge.png; /usr/bin/time -f %%M -o peak "
                                           "\"$DIORAMA\" render huge.tmx -o huge.png");
    }
    g_autofree char *peak = NULL;
    g_file_get_contents("peak", &peak, NULL, NULL);
    printf("picture: 16384x16384 in %.0f MB and %.2f s, %.1fx the time for a tenth of the area\n",
           g_ascii_strtod(peak, NULL) / 1024, median(seconds[1], RUNS),
           median(seconds[1], RUNS) / median(seconds[0], RUNS));
}

void bench_reload(void)
{
    enum { SAVES = 21 };
    write_map("live.tmx", 256, 4, 0);
    double peer[RUNS];
    for (int run = 0; run < RUNS; run++)
        peer[run] = time_command("tmxrasterizer --size 1280 live.tmx live.png");

    char *command[] = {PROGRAM_PATH, "play",     "live.tmx",
                       "--size",     "1280x720", has_display() ? NULL : "--headless",
                       NULL};
    GPid player = 0;
    int out = -1;
    if (!g_spawn_async_with_pipes(NULL, command, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &player, NULL, &out, NULL, NULL))
        g_error("cannot start the player");
    FILE *log = fdopen(out, "r");
    await_line(log, "loaded");
    double ours[SAVES];
    for (int save = 0; save < SAVES; save++) {
        write_map("next", 256, 4, (uint64_t)save + 1);
        double start = seconds_now();
        if (rename("next", "live.tmx") != 0)
            g_error("cannot save the map");
        await_line(log, "reloaded");
        ours[save] = seconds_now() - start;
    }
    kill(player, SIGTERM);
    waitpid(player, NULL, 0);
    fclose(log);
    printf("reload: %.1f ms from a save to its frame %s, %.1fx as fast as tmxrasterizer draws it\n",
           median(ours, SAVES) * 1000, has_display() ? "in a window" : "in memory",
           median(peer, RUNS) / median(ours, SAVES));
}
