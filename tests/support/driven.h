/* The built program at the far end of two pipes. JSON is written and read back with ' for ".
 *
 *     Driven *game = drive("scene.xml");
 *     tell(game, "'op':'set','node':'ball','x':3");
 *     assert_contains(ask(game, "'op':'node','node':'ball'"), "'x':3");
 *
 * All that is returned lasts until the test ends. Tests are declared with WINDOW_TEST. */
#pragma once

#include "support/play.h"

typedef struct {
    Play *play;
    int input, output; /* its stdin and stdout; -1 once closed */
    GString *sent;     /* as a seed for the fuzzer */
    GString *log;
    size_t taken;
} Driven;

/* The first is headless and in lockstep. The others take their arguments as they are. */
Driven *drive(const char *arguments);
Driven *drive_headless(const char *arguments);
Driven *drive_in_window(const char *arguments);

/* Writes the bytes as they are. False if the program has gone. */
bool send_bytes(Driven *driven, const char *bytes, size_t size);

/* Each writes the members as one object. Asking adds a request and awaits the reply; `demand` also
 * fails the test if that has an error, and `refusal` gives the error that it must have. */
void tell(Driven *driven, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *ask(Driven *driven, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define demand(...) without_error(ask(__VA_ARGS__))
const char *without_error(const char *reply);
const char *refusal(Driven *driven, const char *members);

/* The next line with that action. Lines before it are passed over. */
const char *await_line(Driven *driven, const char *action);

/* A number of the first node of that name. */
double node_number(Driven *driven, const char *name, const char *field);

/* Closes its stdin, reads the rest of its stdout and gives its exit status. */
int finish(Driven *driven);
void close_end(int *end);

const Image *shoot(Driven *driven);
#define assert_shoots(driven, side, rows) assert_letters(shoot(driven), side, rows)
