/* Runs the built program to its end, with no display, as a user's script would. */
#pragma once

#include <glib.h>

#include "asset/image.h"

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    char *out, *err;
} Outcome;

/* The arguments are split as a shell would split them, but nothing is expanded. */
Outcome *run_diorama(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs a script in which $DIORAMA is the program. */
Outcome *run_script(const char *script);

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Runs `diorama ARGUMENTS picture.png`, which must succeed, and reads the picture. The arguments
 * end in "-o" or "--screenshot". */
Image *run_for_picture(const char *arguments);
Image *rendered(const char *file);
Image *played(const char *file, int ticks);

#define assert_renders(file, side, rows)                                                           \
    do {                                                                                           \
        g_autoptr(Image) picture_found = rendered(file);                                           \
        assert_letters(picture_found, side, rows);                                                 \
    } while (0)

#define assert_plays(file, ticks, side, rows)                                                      \
    do {                                                                                           \
        g_autoptr(Image) picture_found = played(file, ticks);                                      \
        assert_letters(picture_found, side, rows);                                                 \
    } while (0)

/* `check` must list exactly these faults, in which * stands for any text within a line. Their
 * kinds and source lines are left out. */
void assert_faults(const char *arguments, int status, const char *lines);
