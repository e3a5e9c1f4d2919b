/* The pictures and state dumps that a run writes. None replaces a file that the level reads. */
#pragma once

#include "app/player.h"

/* For the files that the options name: the first asks at the start, and the second writes at the
 * end. */
bool results_may_write(const Player *player, GError **error);
bool results_write(const Player *player, GError **error);

/* What the window shows, into a new file in the working folder. */
void results_save_screenshot(Player *player, int64_t now);

/* The picture that a driver asks for. */
bool results_write_picture(const Player *player, const char *path, GError **error);
