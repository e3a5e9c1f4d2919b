/* The games that come with the program, and what a name on the command line stands for. They are
 * looked for from where the program is, so a tree that was moved, or only built, finds its own.
 * The caller frees every result. */
#pragma once

#include <glib.h>

#include "base/root.h"

/* The scene that a project's folder opens with. */
#define PROJECT_SCENE "game.xml"

/* Sorted and NULL-ended; none if they are not installed. */
char **games_names(void);

/* Each gives the scene's file. The error suggests a similar name, or else lists the games. */
char *games_find(const char *name, GError **error);
char *games_find_starter(GError **error);

/* The file to play for an operand: itself, a folder's PROJECT_SCENE or else its first level or,
 * only if nothing has that name, a game. The error gives the cause alone. */
char *games_resolve(const char *operand, Root root, GError **error);
