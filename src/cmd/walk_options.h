/* The options of the commands that put a walker in a level. */
#pragma once

#include "cmd/command.h"
#include "scene/walk.h"

/* `walk` has room for the text of each WalkSetting. */
#define WALK_OPTION_ENTRIES(level, walk)                                                           \
    TEXT_OPTION("level", 0, level, "One level of an LDtk project, or one map of a world", "NAME"), \
        TEXT_OPTION("walk", 0, &(walk)[WALK_MODE], "Walk through a map; alone, it chooses how",    \
                    "top-down|platform"),                                                          \
        TEXT_OPTION("view", 0, &(walk)[WALK_VIEW], "The game's resolution", "WxH"),                \
        TEXT_OPTION("solid", 0, &(walk)[WALK_SOLID],                                               \
                    "The layers, classes or properties that are walls", "NAME,..."),               \
        TEXT_OPTION("walk-size", 0, &(walk)[WALK_SIZE], "The walker's size in tiles", "WxH"),      \
        TEXT_OPTION("walk-speed", 0, &(walk)[WALK_SPEED], "Its speed in tiles a second", "N"),     \
        TEXT_OPTION("walk-jump", 0, &(walk)[WALK_JUMP], "The height of its jump in tiles", "N"),   \
        TEXT_OPTION("walk-gravity", 0, &(walk)[WALK_GRAVITY],                                      \
                    "Its gravity in tiles a second each second", "N"),                             \
        TEXT_OPTION("walk-depth", 0, &(walk)[WALK_DEPTH],                                          \
                    "The depth of an LDtk world at which it starts", "N")

/* Turns a bare --walk into --walk=auto, so that GLib does not take the file after it for its value.
 * The caller frees the array but not the strings. */
char **with_walk_spelled_out(char **arguments);

/* Prints an error if one of the texts is invalid. */
bool option_walk(const Usage *usage, char *const *given, Walk *walk);
