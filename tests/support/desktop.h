/* A desktop of the test's own: an Xvfb, and the programs on it. They all end with the test, however
 * it ends. Nothing here is timed: a test waits for what it expects, for as long as a busy machine
 * could need. */
#pragma once

#include "support/test.h"

/* As TEST. It also fails if a diorama that is still running does not then end with status 0. */
#define WINDOW_TEST(function)                                                                      \
    cmocka_unit_test_setup_teardown(function, scratch_enter, desktop_leave)
int desktop_leave(void **state);

/* Evaluates the condition until it holds, or fails the test. */
#define AWAIT(condition)                                                                           \
    for (int64_t await_since = g_get_monotonic_time(); !(condition);)                              \
    await_again(await_since, #condition, __FILE__, __LINE__)
void await_again(int64_t since, const char *what, const char *file, int line);

/* Optional, and first. `options` are Xvfb's; the screen is 1400x1000 unless they say otherwise. */
void desktop_start(const char *options);
void desktop_start_window_manager(void);

/* The test's own connection, for what xdotool cannot do. */
struct _XDisplay *desktop_display(void); /* NOLINT(bugprone-reserved-identifier): Xlib's name */

/* Runs a command to its end, as in desktop_run("xdotool key Right"). Here and below, its words are
 * split as a shell would split them, but nothing is expanded. */
void desktop_run(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
    int pid;
    bool has_ended;
    int status; /* the exit status, or 128 plus the signal that ended it */
    bool must_end_well;
    char *errors_path; /* its stderr, which is printed if it keeps a test from passing */
} Child;

/* Starts a command with those descriptors for stdin and stdout; -1 leaves one closed. */
Child *desktop_spawn(const char *command, int input, int output);
bool child_has_ended(Child *child);

/* Returns `data`, and releases it when the test ends. */
void *desktop_keep(void *data, GDestroyNotify release);
