/* Goes through a folder on a thread of its own: it lists the levels, draws the thumbnails that are
 * asked for, checks every level for faults, and then sleeps until a file changes. The window's
 * thread only swaps requests and news with it, so it never waits for a file. */
#pragma once

#include "app/folder/level_index.h"
#include "asset/image.h"
#include "base/root.h"

typedef struct Scout Scout;

typedef enum { NEWS_OF_SCAN, NEWS_OF_FAULTS, NEWS_OF_THUMBNAIL } ScoutNewsKind;

typedef struct {
    ScoutNewsKind kind;
    LevelScan scan;
    char *name; /* of the level that the rest is about */
    size_t errors, warnings;
    Image *thumbnail; /* NULL if the level cannot be drawn */
} ScoutNews;

/* `wake` is called on the scout's thread when there is news, and never after scout_stop. */
Scout *scout_start(const char *folder, Root root, void (*wake)(void));

/* A load cannot be interrupted, so the thread may run on for a while. It then frees the scout. */
void scout_stop(Scout *scout);

/* Gives the stopped threads a moment to end, and returns whether all have. */
bool scouts_have_ended(void);

/* Replaces the last request. `thumbnails` holds names. Faults are looked for only if `checks`. */
void scout_request(Scout *scout, const GPtrArray *thumbnails, Size size, bool checks);

/* The oldest news, or NULL. */
ScoutNews *scout_take(Scout *scout);
void scout_news_free(ScoutNews *news);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScoutNews, scout_news_free)
