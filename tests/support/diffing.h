/* A small level, and ways to edit it and to see what `diff` says. */
#pragma once

#include "support/map_fixtures.h"

#define TILES                                                                                      \
    "<tile id='1'><properties><property name='cost' type='int' value='2'/></properties>"           \
    "<objectgroup><object id='1' width='2' height='1'/></objectgroup>"                             \
    "<animation><frame tileid='1' duration='100'/></animation></tile>"
#define GROUND LAYER_WITH("id='1' name='ground'", "1,1,1,1,1,1,1,1")
#define LEVER                                                                                      \
    "<object id='7' name='lever' x='2' y='1'><properties>"                                         \
    "<property name='opens' value='gate'/></properties></object>"
#define COIN "<object id='8' name='coin' gid='4' x='4' y='2' width='2' height='2'/>"
#define THINGS "<objectgroup id='2' name='things'>" LEVER COIN "</objectgroup>"
#define SPARE "<objectgroup id='3' name='spare'></objectgroup>"

static inline void write_old_map(const char *path)
{
    write_tmx(path, SQUARES(4, 2), SHEET_WITH(TILES) GROUND THINGS SPARE);
}

/* Copies a file, with each text in the list replaced by the one after it. */
#define edit(from, to, ...) copy_with(from, to, (const char *const[]){__VA_ARGS__, NULL})

static inline void copy_with(const char *from, const char *to, const char *const *pairs)
{
    g_autofree char *original = read_text(from);
    g_autoptr(GString) text = g_string_new(original);
    for (; *pairs; pairs += 2)
        if (g_string_replace(text, pairs[0], pairs[1], 1) == 0)
            fail_msg("%s does not hold %s", from, pairs[0]);
    write_text(to, "%s", text->str);
}

/* The caller frees it. */
static inline char *without_summaries(const char *report)
{
    g_autoptr(GRegex) summary = g_regex_new("^summary: .*\n", G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(summary, report, -1, 0, "", 0, NULL);
}

/* No lines means that the files are the same. Summaries are left out, unless the lines start with
 * one. */
#define assert_diff(arguments, lines)                                                              \
    do {                                                                                           \
        g_autoptr(Outcome) compared = run_diorama("diff %s", arguments);                           \
        assert_string_equal(compared->err, "");                                                    \
        g_autofree char *listed = without_summaries(compared->out);                                \
        assert_string_equal(g_str_has_prefix(lines, "summary: ") ? compared->out : listed, lines); \
        assert_int_equal(compared->status, *(lines) != '\0');                                      \
    } while (0)

#define assert_trouble(arguments, words)                                                           \
    do {                                                                                           \
        g_autoptr(Outcome) compared = run_diorama("diff %s", arguments);                           \
        assert_contains(compared->err, words);                                                     \
        assert_int_equal(compared->status, 2);                                                     \
    } while (0)
