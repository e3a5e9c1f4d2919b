/* The pictures, films and state dumps that a run writes. None replaces a file that the level reads.
 */
#pragma once

#include "app/player.h"

/* For the files that the options name: the first asks at the start, and the second writes at the
 * end. */
bool results_may_write(const Player *player, GError **error);
bool results_write(Player *player, GError **error);

/* What the window shows, into a new file in the working folder. */
void results_save_screenshot(Player *player, int64_t now);

/* A clip is a film of the window, and is named in the same way. Stopping one does not wait for its
 * last frames: save it once its recorder is done, or when the run ends. */
void results_toggle_clip(Player *player, int64_t now);
void results_save_clip(Player *player, int64_t now);

/* The picture that a driver asks for. */
bool results_write_picture(const Player *player, const char *path, GError **error);
