/* Finds where each start tag and its attributes lie in the text, which libxml2 has no call for. It
 * runs one tag ahead of the parser and checks nothing: on broken XML the parser stops first. */
#pragma once

#include "base/fault.h"

typedef struct {
    const char *at, *end; /* the text that is left, in UTF-8 */
    Place place;          /* of `at` */

    /* The tag last found. */
    Place tag;
    GArray *attributes; /* the Place of each, except namespace declarations */
    int count;          /* including those; it stops at LIMIT_ATTRIBUTES + 1 */
} XmlScanner;

/* Finds the first tag. */
XmlScanner xml_scanner_start(const char *text, size_t size, const char *file);
void xml_scanner_next(XmlScanner *scanner);
void xml_scanner_release(XmlScanner *scanner);

/* The place of `to`, if `from` is at `place`. */
Place place_after(Place place, const char *from, const char *to);
