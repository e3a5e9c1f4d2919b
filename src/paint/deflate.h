/* Spells the matcher's steps as one block of deflate (RFC 1951), with codes made for them. The
 * block ends on a whole byte and refers to nothing before it, so blocks can be made on any core and
 * joined.
 */
#pragma once

#include "paint/matcher.h"

/* The most that deflate_rows can write. */
size_t deflate_bound(Canvas rows);

/* The rows hold their bytes in the file's order. Each is given PNG's filter byte for "none".
 * Returns the end of what it wrote. */
uint8_t *deflate_rows(Canvas rows, const MatchStep *steps, uint8_t *out);
