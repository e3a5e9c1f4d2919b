/* One scene in play, in the test's own process. A scene is 320 by 240, is written on line 1 of
 * scene.xml, and has the variables n and m. */
#pragma once

#include "support/test.h"

#include "base/random.h"
#include "sim/sim.h"

#define PLAY_TEST(function) cmocka_unit_test_setup_teardown(function, scratch_enter, game_leave)
int game_leave(void **state);

/* Attributes for the usual thing to move about. */
#define TEN "width='10' height='10'"
#define COUNT "<add var='n' value='1'/>"

/* Each takes what goes inside <scene>. The first two fail the test at any fault. */
void play(const char *format, ...) G_GNUC_PRINTF(1, 2);
void reload(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *faults_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Writes map.tmx, of 16 pixel tiles, from rows with a space between them: # is solid, _ is solid in
 * its lower half, ^ has the class spikes, and . is empty. `objects` go in the layer "things". */
void write_wall_map(const char *rows, const char *objects);

Scene *game_scene(void);
Sim *game_sim(void);
void ticks(Tick count);

void press(const char *key);
void release(const char *key);
void tap(const char *key);
void point_at(double x, double y);
void click(double x, double y);

/* The first node that answers to the name; there must be one. */
Node *node(const char *name);
Node *nth_node(const char *name, int index);
int count_of(const char *name);

/* "score", "ball.x" or "ball.hits". */
double value(const char *path);

/* What has stopped play, or "". */
const char *halt_message(void);

#define assert_value(path, wanted) assert_near(value(path), wanted, 1e-5)
#define assert_at(name, x, y)                                                                      \
    do {                                                                                           \
        assert_value(name ".x", x);                                                                \
        assert_value(name ".y", y);                                                                \
    } while (0)

static inline double between(Random *random, double low, double high)
{
    return low + random_fraction(random) * (high - low);
}

static inline int below(Random *random, int count)
{
    return (int)between(random, 0, count);
}
