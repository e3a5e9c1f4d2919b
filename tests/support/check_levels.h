/* Small levels for the tests of `check`. */
#pragma once

#include "support/program.h"
#include "support/test.h"

#define MAP_START "<map orientation='orthogonal' width='2' height='1' tilewidth='4' tileheight='4'>"
#define JSON_MAP_START                                                                             \
    "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":2,\"height\":1,"                   \
    "\"tilewidth\":4,\"tileheight\":4,\n"
#define USES_TILES "<tileset firstgid='1' source='tiles.tsx'/>"

/* The body starts on line 2. */
static inline void write_map(const char *path, const char *body)
{
    write_text(path, MAP_START "\n%s\n</map>\n", body);
}

/* tiles.tsx, whose body starts on line 2, and its image of two tiles. */
static inline void write_tiles(const char *body)
{
    write_png("tiles.png", "rg", 4);
    write_text("tiles.tsx",
               "<tileset name='t' tilewidth='4' tileheight='4'><image source='tiles.png'/>\n"
               "%s\n</tileset>\n",
               body);
}

#define assert_prints(arguments, text)                                                             \
    do {                                                                                           \
        g_autoptr(Outcome) outcome_found = run_diorama("check %s", arguments);                     \
        assert_string_equal(outcome_found->out, text);                                             \
    } while (0)

#define assert_refused(arguments, wanted_status, complaint)                                        \
    do {                                                                                           \
        g_autoptr(Outcome) outcome_found = run_diorama("check %s", arguments);                     \
        assert_contains(outcome_found->err, complaint);                                            \
        assert_int_equal(outcome_found->status, wanted_status);                                    \
    } while (0)
