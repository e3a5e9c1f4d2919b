/* The variables that outlast a run, such as a high score, and what is remembered of maps' objects.
 * They live in one small file for each game under the XDG state folder. Several runs may share a
 * file: each writes only what it has changed, under a lock. */
#pragma once

#include "scene/scene.h"

enum { KEPT_VERSION = 2 };

/* A game is known by its id or, if it has none, by the scene that a run begins with. The caller
 * frees both results. */
char *kept_path(const char *scene_path);
char *kept_path_of_game(const char *id);

typedef struct {
    GArray *variables;
    bool forgets_objects; /* those that the file has, before the variables are written */
} KeptChanges;

/* `kept` is a list of variables. A file that does not exist holds none. A damaged one is set aside,
 * and replaced by what could be read of it. A later version's is left alone. `*warning`, which the
 * caller frees, tells of damage or of why the result is false. */
bool kept_read(const char *path, GArray *kept, char **warning);
bool kept_write(const char *path, const KeptChanges *changed, char **warning);

/* Takes the facts about objects out of a list of variables. */
void kept_drop_objects(GArray *kept);
