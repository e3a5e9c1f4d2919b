/* A game, played by the built program from a log, and the state in which it ends:
 *
 *     hold("Right", 0, 24);
 *     replay("scenes/paddle.xml", 90);
 *     assert_state("vars/score", 1);
 *
 * The log is input.jsonl. It grows until it is forgotten, so one game can be seen at many ticks. */
#pragma once

#include "base/ticks.h"
#include "support/play.h"
#include "support/program.h"

#define GAME_TEST(function) cmocka_unit_test_setup_teardown(function, game_enter, replayed_leave)

/* The scratch folder gets links named scenes, assets and fixtures. */
int game_enter(void **state);
int replayed_leave(void **state);

#define TALLY "fixtures/version-1/tally.xml"

/* Inputs must come in the order of their ticks. */
void input(Tick tick, const char *action, const char *fields, ...) G_GNUC_PRINTF(3, 4);
void log_press(const char *key, Tick tick);
void hold(const char *key, Tick from, Tick until);
void log_tap(const char *key, Tick tick);
void log_click(int x, int y, Tick tick);
void use_log(const char *path);
void forget_input(void);

/* `arguments` are the scene and any options. The run must end well, with nothing on stderr. */
void replay(const char *arguments, Tick ticks);

/* The same run, for the caller to judge. It lasts until the test ends. */
const Outcome *try_replay(const char *arguments, Tick ticks);

/* A copy of a shipped scene with one piece of its text replaced. Gives its path. */
const char *edited_scene(const char *scene, const char *old_text, const char *new_text);

/* Ends a window's run as a user would, and reads the state.json that it may have written. */
void quit(Play *play);

/* Paths are as in "nodes/ball/x". A flag is 0 or 1. */
double state_number(const char *path);
const char *state_text(const char *path);
bool state_has(const char *path);

int count_copies(const char *template);
int count_copies_at(const char *template, double x, double y);

/* The SHA-256 of the state, less the sizes that depend on the installed fonts. */
const char *state_hash(void);

#define assert_state(path, wanted) assert_near(state_number(path), wanted, 1e-5)
#define assert_place(id, x, y)                                                                     \
    do {                                                                                           \
        assert_state("nodes/" id "/x", x);                                                         \
        assert_state("nodes/" id "/y", y);                                                         \
    } while (0)
