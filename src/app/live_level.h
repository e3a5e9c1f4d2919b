/* Follows the files of a session's level, and loads it again when one is saved. A load that may
 * have met a save in progress is thrown away, and tried again later. Nothing here waits. */
#pragma once

#include "drive/driver.h"

typedef struct LiveLevel LiveLevel;

LiveLevel *live_level_create(bool follows_saves);
void live_level_free(LiveLevel *level);

/* The kernel takes a while to end a watch, and live_level_free waits for that. Call this first, so
 * that it can do so while other things are freed. */
void live_level_stop_watching(LiveLevel *level);

/* Makes a load due. It `is_another` level unless the same files are to be read again. */
void live_level_request(LiveLevel *level, bool is_another, int64_t now);

/* A load to swap into the session, or NULL if none is due or it cannot be trusted yet. The driver,
 * unless it is NULL, adds to each load while its files are being watched. */
Load *live_level_poll(LiveLevel *level, const Session *session, Driver *driver, int64_t now);

/* Poll again at this monotonic time, or when the descriptor is readable. */
int64_t live_level_deadline(const LiveLevel *level);
int live_level_descriptor(const LiveLevel *level);

/* Whether so many files have been read since the last load that another should drop the unused. */
bool live_level_is_cluttered(const LiveLevel *level);

AssetCache *live_level_assets(const LiveLevel *level);
