/* The folder outside which a level may read nothing. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *folder;  /* a real path, interned; NULL allows every file */
    const char *refusal; /* the message for a file outside it */
} Root;

/* Whether the file, which need not exist, lies within the root once links are followed. */
bool root_allows(Root root, const char *path);

/* The root that --root gave. `folder` is NULL if the option was left out. */
Root root_given(const char *folder);

/* The root for a picture that may be published: `given` if it is not NULL, or else the outermost
 * git work tree, if any, that holds the level or folder at `path`. */
Root root_for_publishing(const char *given, const char *path);
