/* What has been read once, and need not be read again: a tileset that many maps share, or a map of
 * a world that a save has left as it was. A memo holds the result together with all that reading
 * did: the files that it asked for, its faults, and what it counted towards the level's limits.
 * Using the memo does those things again, so the Load is the same either way.
 *
 * Memos are kept in the asset cache. One serves a later load only if the cache expects that, and
 * every file that went into the memo was readable and still has the same content. Whatever else the
 * result depends on must be in its key. */
#pragma once

#include "load/loader.h"

/* It must take the scene and the faults from the loader afresh. What it gives to the scene to own
 * goes to the memo, which the scene then holds. */
typedef void *(*MemoReader)(Loader *loader, const void *context);

/* The result is shared, and counts towards the limits once in a load. */
void *memo_read_shared(Loader *loader, const char *key, MemoReader read, const void *context);

/* For a reader that returns a Node without a parent, or NULL. The caller owns the nodes that this
 * returns and may change them, but not the grids and tiles that they point to.
 *
 * `start` is zero, or where the text that is read begins within a larger file. If that text has
 * moved since, the places at or after the old start move with it. */
Node *memo_read_node(Loader *loader, const char *key, Place start, MemoReader read,
                     const void *context);

/* The loader tells the memo being read, if there is one, of each file. `path` is interned. */
void memo_note_file(Memo *memo, const char *path, bool was_read);

/* Returns whether the load must be done again, after forgetting all memos. That is so if it used
 * one from an earlier load and is past a limit, as only reading finds where a limit is passed. */
bool memos_forget_if_past_limit(const Loader *loader);
