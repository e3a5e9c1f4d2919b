/* Most changes of bytes break a level's syntax, and so never reach its reader. These keep it whole:
 * they change a number, or carry an attribute, a member, a message or an element from another. */
#include <glib.h>
#include <stdint.h>
#include <string.h>

#include "base/random.h"

/* NOLINTBEGIN(readability-identifier-naming): libFuzzer's names */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *data, size_t room, unsigned seed);
/* NOLINTEND(readability-identifier-naming) */

typedef struct {
    int start, end;
} Span;

/* One of the pattern's matches. It ends at 0 if there is none. */
static Span pick(const char *pattern, const uint8_t *data, size_t size, Random *random)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Span span = {0};
    g_regex_match_full(regex, (const char *)data, (gssize)size, 0, 0, &match, NULL);
    for (uint64_t seen = 1; g_match_info_matches(match); seen++, g_match_info_next(match, NULL))
        if (random_bits(random) % seen == 0)
            g_match_info_fetch_pos(match, 0, &span.start, &span.end);
    return span;
}

static size_t replace(uint8_t *data, size_t size, size_t room, Span span, const void *with,
                      size_t length)
{
    size_t kept = size - (size_t)(span.end - span.start);
    if (kept + length > room)
        return size;
    memmove(data + span.start + length, data + span.end, size - (size_t)span.end);
    memcpy(data + span.start, with, length);
    return kept + length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const numbers[] = {
        "0",          "1",          "-1",         "2",        "3",        "0.5",
        "-0.5",       "45",         "90",         "255",      "4096",     "16384",
        "32767",      "-32767",     "1000000",    "-1000000", "16777215", "100000000",
        "-100000000", "2147483647", "3758096385", "0.000001", "1e-300",
    };
    Random random = {seed};
    Span span = pick("(?<=['\":,>\\[ (])-?[0-9][0-9.]*", data, size, &random);
    if (span.end == 0 || random_bits(&random) % 4 == 0)
        return LLVMFuzzerMutate(data, size, room);
    const char *number = numbers[random_bits(&random) % G_N_ELEMENTS(numbers)];
    return replace(data, size, room, span, number, strlen(number));
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *data, size_t room, unsigned seed)
{
    static const char *const pieces[] = {
        " [\\w-]+=('[^']*'|\"[^\"]*\")",
        "\"\\w+\":(\"[^\"]*\"|[\\w.-]+),",
        "(?m)^\\{.*\\}\n",
        "<\\w[^<>]*/>",
        "(?s)<(?!scene |map |project )(\\w+)[ >].*?</\\1>",
    };
    Random random = {seed};
    const char *piece = pieces[random_bits(&random) % G_N_ELEMENTS(pieces)];
    Span to = pick(piece, first, first_size, &random);
    Span from = pick(piece, second, second_size, &random);
    if (to.end == 0 || from.end == 0 || first_size > room)
        return 0;
    if (random_bits(&random) % 4 > 0) /* beside it, rather than in its place */
        to.end = to.start;
    memcpy(data, first, first_size);
    return replace(data, first_size, room, to, second + from.start,
                   (size_t)(from.end - from.start));
}
