/* Runs the built program to its end, with no display, as a user's script would. */
#pragma once

#include <glib.h>

typedef struct {
    int status; /* the exit status, or 128 plus the signal that ended it */
    char *out, *err;
} Outcome;

/* The arguments are split as a shell would split them, but nothing is expanded. */
Outcome *run_diorama(const char *format, ...) G_GNUC_PRINTF(1, 2);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)
