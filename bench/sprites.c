/* Against pygame, through the whole program and in a window. */
#include "bench.h"

#include <stdio.h>
#include <string.h>

#include "crowd.h"

enum { RUNS = 3, OUR_FRAMES = 1000, PEERS_FRAMES = 100 };

static void write_crowd(int count, bool is_turned)
{
    g_autofree Ball *balls = crowd_create(count);
    g_autoptr(GString) table = g_string_new(NULL);
    g_autoptr(GString) scene = g_string_new(NULL);
    g_string_printf(scene, "<scene width='%d' height='%d'>\n", CROWD_WIDTH, CROWD_HEIGHT);
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        g_string_append_printf(table, "%f %f %f %f\n", ball->place.x, ball->place.y,
                               ball->velocity.x, ball->velocity.y);
        g_string_append_printf(scene,
                               "<sprite src='ball.png' x='%f' y='%f' rotation='%f'>"
                               "<move vx='%f' vy='%f'/><wrap/></sprite>\n",
                               ball->place.x, ball->place.y, is_turned * 3 * ball->velocity.x,
                               ball->velocity.x, ball->velocity.y);
    }
    write_file("crowd.txt", table);
    write_file(is_turned ? "turned.xml" : "crowd.xml", g_string_append(scene, "</scene>\n"));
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

static double rate_of_crowd(const char *scene)
{
    time_command("\"$DIORAMA\" play %s --renderer cpu --benchmark --ticks %d 2>&1 | "
                 "sed -n 's/.* frames, \\([0-9]*\\) a second.*/\\1/p' >rate",
                 scene, OUR_FRAMES);
    return read_rate();
}

void bench_sprites(void)
{
    if (!has_display()) {
        puts("sprites: not measured, since there is no display");
        return;
    }
    crowd_write_art();
    write_crowd(CROWD_SIZE, false);
    write_crowd(CROWD_SIZE, true);
    g_setenv("PEER", PROJECT_ROOT "/bench/pygame_sprites.py", TRUE);
    double peer[RUNS];
    double ours[RUNS];
    double turned[RUNS];
    for (int run = 0; run < RUNS; run++) {
        /* Without that hint pygame would present through OpenGL, which is slow where it is
         * emulated. */
        time_command("SDL_FRAMEBUFFER_ACCELERATION=0 PYGAME_HIDE_SUPPORT_PROMPT=1 "
                     "\"${PYTHON:-/usr/bin/python3}\" \"$PEER\" ball.png crowd.txt %d %d %d >rate",
                     CROWD_WIDTH, CROWD_HEIGHT, PEERS_FRAMES);
        peer[run] = read_rate();
        ours[run] = rate_of_crowd("crowd.xml");
        turned[run] = rate_of_crowd("turned.xml");
    }
    printf("sprites: %d moving sprites at %.0f frames a second on the CPU, %.1fx pygame's %.1f\n",
           CROWD_SIZE, median(ours, RUNS), median(ours, RUNS) / median(peer, RUNS),
           median(peer, RUNS));
    printf("sprites: turned, they take %.1fx as long (%.0f frames a second)\n",
           median(ours, RUNS) / median(turned, RUNS), median(turned, RUNS));
}

static double rate_of_driving(const char *way, int frames)
{
    time_command(
        "SDL_FRAMEBUFFER_ACCELERATION=0 PYGAME_HIDE_SUPPORT_PROMPT=1 PYTHONPATH=\"$CLIENTS\" "
        "\"${PYTHON:-/usr/bin/python3}\" -B \"$GAME\" %s ball.png crowd.txt %d %d %d >rate 2>said",
        way, CROWD_WIDTH, CROWD_HEIGHT, frames);
    /* Diorama may skip a state, but a frame that it did not show must not count. */
    if (strcmp(way, "pygame") != 0)
        time_command("test \"$(sed -n 's/ frames, .*//p' said)\" -gt %d", frames);
    return read_rate();
}

void bench_driven(void)
{
    enum { SPRITES = 2000, WAYS = 3 };
    static const char *const ways[WAYS] = {"pygame", "states", "commands"};
    if (!has_display()) {
        puts("driven: not measured, since there is no display");
        return;
    }
    crowd_write_art();
    write_crowd(SPRITES, false);
    g_setenv("CLIENTS", PROJECT_ROOT "/clients", TRUE);
    g_setenv("GAME", PROJECT_ROOT "/bench/driven_sprites.py", TRUE);
    double rates[WAYS][RUNS];
    for (int run = 0; run < RUNS; run++)
        for (int way = 0; way < WAYS; way++)
            rates[way][run] = rate_of_driving(ways[way], way == 0 ? 3 * PEERS_FRAMES : OUR_FRAMES);
    double peer = median(rates[0], RUNS);
    for (int way = 1; way < WAYS; way++)
        printf(
            "driven: Python moves %d sprites by %s at %.0f frames a second, %.1fx pygame's %.0f\n",
            SPRITES, ways[way], median(rates[way], RUNS), median(rates[way], RUNS) / peer, peer);
}
