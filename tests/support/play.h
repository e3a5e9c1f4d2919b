/* The built program, running in the background on the test's desktop:
 *
 *     Play *play = play_open("scene.xml --size 64x32");
 *     desktop_run("xdotool keydown Right");
 *     assert_contains(play_await(play, "key_down"), "\"key\":\"Right\"");
 *     play_await_letters(play, 32, "kr");
 *
 * All that is returned lasts until the test ends, unless it says otherwise. */
#pragma once

#include "support/desktop.h"

typedef struct {
    Child *child;
    unsigned long window; /* X11's id, once play_await_window has found it */
    char *log_path;
    size_t log_taken;
    char *log, *errors;
    Image *picture;
} Play;

/* Runs "diorama play" with those arguments, and awaits `loaded` and the window. */
Play *play_open(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs "diorama" with those arguments, and awaits nothing. For play_start_with, see desktop_spawn;
 * there the log is the caller's to read. */
Play *play_start(const char *arguments);
Play *play_start_with(const char *arguments, int input, int output);

/* For a diorama that was started some other way. */
Play *play_of_child(Child *child);

/* Also gives it the keyboard. */
void play_await_window(Play *play);

/* Gives the exit status, which is then the caller's to judge. */
int play_await_exit(Play *play);

/* The next line of the event log with that action. Lines before it are passed over. */
const char *play_await(Play *play, const char *action);
double json_field(const char *json, const char *name);

/* All of stdout and of stderr so far. Each lasts until it is next asked for. */
const char *play_log(Play *play);
const char *play_errors(Play *play);
int count_text(const char *text, const char *part);

/* Moves the pointer to a new place in the window, and gives the `mouse_motion` that follows. */
const char *play_point(Play *play, int x, int y);

/* Presses and releases a key, named as for xdotool, and gives the `key_down` that follows. */
const char *play_press(Play *play, const char *key);

const char *play_title(const Play *play);
bool play_has_size(const Play *play, int width, int height);

/* What the window shows now. It lasts until the next grab, unless a reference is taken. */
Image *play_grab(Play *play);
bool play_shows(Play *play, const Image *picture);

/* Awaits exactly the picture that image_of_letters would make. */
void play_await_letters(Play *play, int side, const char *rows);

/* Returns once a second player, going by the clock, has run that many ticks. Unlike a sleep, it
 * shows that a player could have done something meanwhile, however busy the machine is. */
void await_witness(int ticks);
