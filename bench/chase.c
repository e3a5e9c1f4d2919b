/* Chasers that find their way through a maze. Their peer is the same crowd heading straight. */
#include "bench.h"

#include <stdio.h>
#include <time.h>

#include "load/load.h"
#include "sim/sim.h"

/* Rooms of 2x2 tiles with walls of one tile fill a map of 100x100. */
enum { ROOMS = 33, PITCH = 3, SIDE = ROOMS * PITCH + 1, TILE = 16 };
enum { TIMED_TICKS = 600, MOST_TICKS = 18000 };

typedef struct {
    double mean, worst, first; /* in milliseconds */
    int ticks_to_arrive;
} Timing;

static void open_square(bool *is_open, int x, int y)
{
    for (int i = 0; i < 4; i++)
        is_open[(y + i / 2) * SIDE + x + i % 2] = true;
}

/* Digs depth first, and breaks one in ten of the walls that this would leave, to make loops. */
static void dig(bool *is_open, Random *random, int x, int y)
{
    open_square(is_open, x, y);
    int first = (int)(random_bits(random) % 4);
    int turn = random_bits(random) % 2 ? 1 : 3;
    for (int i = 0; i < 4; i++) {
        int side = (first + i * turn) % 4;
        int dx = (side == 0) - (side == 2);
        int dy = (side == 1) - (side == 3);
        int next_x = x + dx * PITCH;
        int next_y = y + dy * PITCH;
        if (MIN(next_x, next_y) < 0 || MAX(next_x, next_y) >= SIDE)
            continue;
        bool is_new = !is_open[next_y * SIDE + next_x];
        if (is_new || random_bits(random) % 20 == 0) /* each wall is met from both sides */
            open_square(is_open, x + dx, y + dy);
        if (is_new)
            dig(is_open, random, next_x, next_y);
    }
}

static void write_maze(void)
{
    bool is_open[SIDE * SIDE] = {0};
    dig(is_open, &(Random){1}, 1, 1);
    for (int x = 1; x < SIDE - 2; x++) /* the target's corridor */
        open_square(is_open, x, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
                    "tileheight='16'><tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>"
                    "<image source='tiles.png'/></tileset><layer name='solid'>"
                    "<data encoding='csv'>",
                    SIDE, SIDE);
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        g_string_append_printf(text, "%s%d", cell ? "," : "", !is_open[cell]);
    write_file("maze.tmx", g_string_append(text, "</data></layer></map>"));
}

/* The first variable counts the chasers that have touched the target. */
static void write_chasers(int count, const char *around)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<scene width='%d' height='%d'><var name='arrived'/><map src='maze.tmx'/>"
                    "<rect id='target' x='26' y='26' width='12' height='12'>"
                    "<patrol path='0,0 1536,0' speed='90'/></rect>"
                    "<template name='chaser'><rect width='12' height='12'><var name='is_new' "
                    "value='1'/><chase target='target' speed='120' %s/>"
                    "<on touch='self' with='target' if='self.is_new'><add var='arrived' value='1'/>"
                    "<set var='is_new' value='0'/></on></rect></template>\n",
                    SIDE * TILE, SIDE * TILE, around);
    Random random = {1};
    for (int i = 0; i < count; i++) {
        int room = (int)(random_bits(&random) % ((uint64_t)ROOMS * ROOMS));
        g_string_append_printf(text, "<use template='chaser' x='%d' y='%d'/>\n",
                               room % ROOMS * PITCH * TILE + 26, room / ROOMS * PITCH * TILE + 26);
    }
    write_file("chase.xml", g_string_append(text, "</scene>"));
}

/* Processor time, or the worst tick would be whichever another program interrupted. */
static double time_tick(Sim *sim)
{
    clock_t start = clock();
    sim_advance(sim, 1);
    return (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
}

static Timing time_chasers(int count, const char *around)
{
    write_chasers(count, around);
    g_autoptr(Load) load = load_or_fail("chase.xml");
    Controls controls = {0};
    g_autoptr(Sim) sim = sim_create(load->scene, &controls);
    Timing timing = {0};
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        double time = time_tick(sim);
        timing.first = tick == 0 ? time : timing.first;
        timing.worst = MAX(timing.worst, time);
        timing.mean += time / TIMED_TICKS;
    }
    const Variable *arrived = node_variable(load->scene->root, 0);
    for (timing.ticks_to_arrive = TIMED_TICKS; arrived->value.number < count;
         timing.ticks_to_arrive++) {
        if (timing.ticks_to_arrive == MOST_TICKS)
            g_error("only %.0f of %d chasers arrived", arrived->value.number, count);
        sim_advance(sim, 1);
    }
    return timing;
}

void bench_chase(void)
{
    write_maze();
    for (int count = 200; count <= 2000; count *= 10) {
        Timing peer = time_chasers(count, "");
        Timing ours = time_chasers(count, "around='solid'");
        printf("chase: %d in a maze in %.2f ms a tick, %.1fx the %.2f ms of heading straight; the "
               "worst tick takes %.1f ms and the first %.1f; all arrive within %d ticks\n",
               count, ours.mean, ours.mean / peer.mean, peer.mean, ours.worst, ours.first,
               ours.ticks_to_arrive);
    }
}
