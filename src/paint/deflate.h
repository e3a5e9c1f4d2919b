/* Spells the matcher's tokens as one block of deflate (RFC 1951), with codes made for them. The
 * block ends on a whole byte and refers to nothing before it, so blocks can be made on any core and
 * joined.
 */
#pragma once

#include "paint/matcher.h"

/* The most that deflate_tokens can write for those rows. */
size_t deflate_bound(Canvas rows);

/* New pixels have their bytes in the file's order, and each row is given PNG's filter byte for
 * "none". Returns the end of what it wrote. */
uint8_t *deflate_tokens(const Token *tokens, size_t count, uint8_t *out);
