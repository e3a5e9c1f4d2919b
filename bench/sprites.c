/* Against pygame, through the whole program and in a window. */
#include "bench.h"

#include <stdio.h>

#include "crowd.h"

enum { RUNS = 3, OUR_FRAMES = 1000, PEERS_FRAMES = 100 };

static void write_crowd(void)
{
    g_autofree Ball *balls = crowd_create(CROWD_SIZE);
    g_autoptr(GString) table = g_string_new(NULL);
    g_autoptr(GString) scene = g_string_new(NULL);
    g_string_printf(scene, "<scene width='%d' height='%d'>\n", CROWD_WIDTH, CROWD_HEIGHT);
    for (const Ball *ball = balls; ball < balls + CROWD_SIZE; ball++) {
        g_string_append_printf(table, "%f %f %f %f\n", ball->place.x, ball->place.y,
                               ball->velocity.x, ball->velocity.y);
        g_string_append_printf(
            scene, "<sprite src='ball.png' x='%f' y='%f'><move vx='%f' vy='%f'/><wrap/></sprite>\n",
            ball->place.x, ball->place.y, ball->velocity.x, ball->velocity.y);
    }
    write_file("crowd.txt", table);
    write_file("crowd.xml", g_string_append(scene, "</scene>\n"));
}

/* What the last command wrote to the file `rate`. */
static double read_rate(void)
{
    g_autofree char *text = NULL;
    double rate = g_file_get_contents("rate", &text, NULL, NULL) ? g_ascii_strtod(text, NULL) : 0;
    if (!(rate > 0))
        g_error("a run gave no frame rate");
    return rate;
}

void bench_sprites(void)
{
    if (!has_display()) {
        puts("sprites: not measured, since there is no display");
        return;
    }
    crowd_write_art();
    write_crowd();
    g_setenv("PEER", PROJECT_ROOT "/bench/pygame_sprites.py", TRUE);
    double peer[RUNS];
    double ours[RUNS];
    for (int run = 0; run < RUNS; run++) {
        /* Without that hint pygame would present through OpenGL, which is slow where it is
         * emulated. */
        time_command("SDL_FRAMEBUFFER_ACCELERATION=0 PYGAME_HIDE_SUPPORT_PROMPT=1 "
                     "\"${PYTHON:-/usr/bin/python3}\" \"$PEER\" ball.png crowd.txt %d %d %d >rate",
                     CROWD_WIDTH, CROWD_HEIGHT, PEERS_FRAMES);
        peer[run] = read_rate();
        time_command("\"$DIORAMA\" play crowd.xml --renderer cpu --benchmark --ticks %d 2>&1 | "
                     "sed -n 's/.* frames, \\([0-9]*\\) a second.*/\\1/p' >rate",
                     OUR_FRAMES);
        ours[run] = read_rate();
    }
    printf("sprites: %d moving sprites at %.0f frames a second on the CPU, %.1fx pygame's %.1f\n",
           CROWD_SIZE, median(ours, RUNS), median(ours, RUNS) / median(peer, RUNS),
           median(peer, RUNS));
}
