/* The folder outside which a level may read nothing. */
#pragma once

typedef struct {
    const char *folder;  /* a real path, interned; NULL allows every file */
    const char *refusal; /* what a message says of a file outside it */
} Root;

/* The one that --root gave, which may be NULL. */
Root root_given(const char *folder);

/* The same or else, for a picture that may be published, the outermost git work tree that holds the
 * level or folder at `path`, if there is one. */
Root root_for_publishing(const char *given, const char *path);
