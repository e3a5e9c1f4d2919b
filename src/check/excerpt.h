/* The piece of a source line that a fault points at, safe for a terminal. A level can name any file
 * as its tileset, so only files that are recognised as levels or their parts are quoted. */
#pragma once

#include "base/fault.h"

/* Keeps the file last quoted, and is quickest when asked for places in order. It starts as zeros,
 * and its owner frees `text`. */
typedef struct {
    Place place; /* of `at` */
    char *text;  /* UTF-8; NULL if the file is not to be quoted */
    const char *at;
} Quoter;

typedef struct {
    char *text;       /* the caller frees it */
    int indent, span; /* in terminal columns: where the token at fault starts, and its width */
} Excerpt;

/* Its text is NULL if there is nothing to quote. A long line is cut to a window round the place. */
Excerpt quoter_excerpt(Quoter *quoter, Place place);
