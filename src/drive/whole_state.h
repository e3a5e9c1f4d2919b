/* A whole state, as diorama-protocol(7) has it. A driver may send thousands of sprites in each
 * frame, so it is read straight from the parser, with no tree in between. */
#pragma once

#include "base/colour.h"
#include "base/fault.h"

/* A sprite, a text or the window. What is left out is NULL or NAN. */
typedef struct {
    const char *id;
    double x, y, width, height;
    const char *images; /* each ends in a line break */
    double frame_delay;
    const char *content, *font;
    double size, red, green, blue, alpha;
    const char *background, *title, *icon;
    double fps;
} StateItem;

typedef struct {
    StateItem window;
    GArray *sprites, *texts; /* of StateItem */
    GStringChunk *strings;
} WholeState;

/* What is found on the way through any message. */
typedef struct {
    char *request; /* in JSON, for the caller to free */
    size_t value_count;
} MessageInfo;

/* Gives NULL without an error for a command, which is then known to be JSON within the limits.
 * `text` ends in a zero. */
WholeState *whole_state_parse(const char *text, size_t length, MessageInfo *info, GError **error);
void whole_state_free(WholeState *state);
