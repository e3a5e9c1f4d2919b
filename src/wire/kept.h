/* The variables that outlast a run, such as a high score, and what is remembered of maps' objects.
 * They live in one small file for each game under the XDG state folder. Several runs may share a
 * file: each writes only what it has changed, under a lock. */
#pragma once

#include "scene/scene.h"

enum { KEPT_VERSION = 2 };

/* Whose file it is, for a game that has no id; see kept_place.h. Each text is interned, or NULL if
 * it is not known. Files from before 0.3.0 have none. */
typedef struct {
    const char *path;   /* the real path of the scene that a run begins with */
    const char *folder; /* the system_file_identity of that scene's folder */
    const char *hash;   /* of the files that the scene read */
    const char *title;  /* NULL unless the scene gives one */
} KeptOwner;

typedef struct {
    GArray *variables;
    bool forgets_objects; /* those that the file has, before the variables are written */
    KeptOwner owner;
} KeptChanges;

/* `kept` is a list of variables. A file that does not exist holds none. A damaged one is set aside,
 * and replaced by what could be read of it. A later version's is left alone. `*warning`, which the
 * caller frees, tells of damage or of why the result is false. */
bool kept_read(const char *path, GArray *kept, char **warning);
bool kept_write(const char *path, const KeptChanges *changed, char **warning);

KeptOwner kept_read_owner(const char *path);

/* Waits until no other run is using the files in the folder. Close the result to let them go on.
 * It is negative if the folder cannot be opened. */
int kept_lock(const char *folder);

/* The path with that ending, and a number too if such a file exists. The caller frees it. */
char *kept_unused_path(const char *path, const char *ending);

/* Takes the facts about objects out of a list of variables. */
void kept_drop_objects(GArray *kept);
