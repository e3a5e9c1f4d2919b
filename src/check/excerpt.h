/* The piece of a source line that a fault points at, safe for a terminal. A level can name any file
 * as its tileset, so only files that are recognised as levels or their parts are quoted. */
#pragma once

#include "base/fault.h"

/* Keeps the file last quoted, and is quickest when asked for places in order. */
typedef struct Quoter Quoter;

Quoter *quoter_create(void);
void quoter_free(Quoter *quoter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Quoter, quoter_free)

typedef struct {
    const char *text; /* lent until the next call */
    int indent, span; /* in the terminal's cells: before the place, and of what stands there */
} Excerpt;

/* False if there is nothing to quote. A long line is cut to a window round the place. */
bool quoter_excerpt(Quoter *quoter, Place place, Excerpt *excerpt);
