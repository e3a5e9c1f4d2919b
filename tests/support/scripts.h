/* Steps that are best said in shell. In them diorama is the built program, $BUILD its folder, and
 * $TOP the root of the sources. */
#pragma once

#include "support/map_fixtures.h"

/* The script must succeed at every step. Gives its output less the last newline; the caller frees
 * it. */
char *output_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* In `pattern`, * stands for any text. */
void assert_prints(const char *script, const char *pattern);

/* Skips the test if there is no such program. */
void need_program(const char *name);
