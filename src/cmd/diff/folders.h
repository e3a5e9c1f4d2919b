/* Two whole checkouts, file by file. Each level is read with its own side's tilesets and art, so a
 * change to those is a change to the level. Trouble with one file does not hide the others. */
#pragma once

#include "cmd/diff/options.h"

ExitStatus compare_folders(const char *old_folder, const char *new_folder, const Options *options);
