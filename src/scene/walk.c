#include "scene/walk.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "scene/name.h"

const char *const WALK_MODES[] = {"off", "auto", "top-down", "platform", NULL};

const char *const WALK_OPTIONS[WALK_SETTING_COUNT] = {
    [WALK_MODE] = "walk",
    [WALK_VIEW] = "view",
    [WALK_SOLID] = "solid",
    [WALK_SIZE] = "walk-size",
    [WALK_SPEED] = "walk-speed",
    [WALK_JUMP] = "walk-jump",
    [WALK_GRAVITY] = "walk-gravity",
    [WALK_DEPTH] = "walk-depth",
};

static bool read_tiles(const char *text, double *tiles)
{
    return text_to_number(text, tiles) && *tiles >= 0.01 && *tiles <= 1000;
}

static bool read_size(const char *text, Vec *size)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    return sides[0] && read_tiles(sides[0], &size->x) &&
           read_tiles(sides[sides[1] != NULL], &size->y);
}

static bool read_mode(const char *text, WalkMode *mode)
{
    for (WalkMode each = 0; WALK_MODES[each]; each++) {
        if (strcmp(text, WALK_MODES[each]) == 0) {
            *mode = each;
            return true;
        }
    }
    return false;
}

const char *walk_set(Walk *walk, WalkSetting setting, const char *text)
{
    walk->given[setting] = *text ? name_intern(text) : "";
    switch (setting) {
    case WALK_MODE:
        return read_mode(text, &walk->mode) ? NULL : "top-down, platform or auto";
    case WALK_VIEW:
        return text_to_size(text, LIMIT_VIEW_SIDE, &walk->view) ? NULL
                                                                : "a size in pixels, like 320x180";
    case WALK_SIZE:
        return read_size(text, &walk->size)
                   ? NULL
                   : "a size in tiles from 0.01 to 1000, like 0.75 or 1x1.5";
    case WALK_SPEED:
        return read_tiles(text, &walk->speed) ? NULL : "tiles a second, from 0.01 to 1000";
    case WALK_JUMP:
        return read_tiles(text, &walk->jump) ? NULL : "a height in tiles, from 0.01 to 1000";
    case WALK_GRAVITY:
        return read_tiles(text, &walk->gravity) ? NULL
                                                : "tiles a second each second, from 0.01 to 1000";
    case WALK_DEPTH:
        return text_to_number(text, &walk->depth) ? NULL : "a number, like 1 or -1";
    default:
        return *text && g_utf8_validate(text, -1, NULL) ? NULL : "names with commas between them";
    }
}
