/* What a command says, mostly on stderr. Whatever the user typed or a level holds is made
 * printable. */
#pragma once

#include "base/fault.h"

/* A line that starts with the program's name. */
void console_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
void console_vsay(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

/* A line of a result, on stdout. */
void console_print(const char *format, ...) G_GNUC_PRINTF(1, 2);

void console_say_faults(const Faults *faults);

/* Whether the user has turned colour off, by NO_COLOR or a dumb terminal. */
bool console_forbids_colour(void);

/* Whether stdout is a terminal, and colour is not turned off. */
bool console_wants_colour(void);
