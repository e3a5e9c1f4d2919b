/* From starting the program to its first frame: a folder of levels against its first level. */
#include "bench.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "project/games.h"

enum { RUNS = 15, MAPS = 1200 };

static double time_first_frame(const char *operand)
{
    char *command[] = {PROGRAM_PATH, "play",     (char *)operand,
                       "--size",     "1280x720", has_display() ? NULL : "--headless",
                       NULL};
    GPid player = 0;
    int out = -1;
    double start = seconds_now();
    if (!g_spawn_async_with_pipes(NULL, command, NULL,
                                  G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                                  NULL, &player, NULL, &out, NULL, NULL))
        g_error("cannot start the player");
    FILE *log = fdopen(out, "r");
    for (char line[4096] = ""; !strstr(line, "\"loaded\"");)
        if (!fgets(line, sizeof line, log))
            g_error("%s was not shown", operand);
    double seconds = seconds_now() - start;
    kill(player, SIGTERM);
    waitpid(player, NULL, 0);
    fclose(log);
    return seconds;
}

static const char *write_folder(void)
{
    time_command("mkdir -p many && cp tiles.png many");
    for (unsigned i = 0; i < MAPS; i++) {
        g_autofree char *path = g_strdup_printf("many/map%04u.tmx", i);
        write_map(path, 30, 4, i);
    }
    return "many";
}

void bench_folder(void)
{
    const char *folder = g_getenv("LEVELS") ? g_getenv("LEVELS") : write_folder();
    g_autofree char *first = games_resolve(folder, root_given(NULL), NULL);
    if (!first)
        g_error("there are no levels in %s", folder);
    double peer[RUNS];
    double ours[RUNS];
    for (int run = 0; run < RUNS; run++) {
        peer[run] = time_first_frame(first);
        ours[run] = time_first_frame(folder);
    }
    printf("folder: %.0f ms to the first frame %s, %.2fx the %.0f ms of its first level alone\n",
           median(ours, RUNS) * 1000, has_display() ? "in a window" : "in memory",
           median(ours, RUNS) / median(peer, RUNS), median(peer, RUNS) * 1000);
}
