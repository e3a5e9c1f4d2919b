/* Items and facts in words. The caller frees each result, and makes it safe for its medium. */
#pragma once

#include "compare/item.h"

/* As in: layer "things" > object "lever" #2. The root is named only when it is the item. */
char *word_path(const Item *item);

/* The last step of that path. */
char *word_name(const Item *item);

/* The class of an unnamed item, or NULL. Unlike the other results, it is borrowed. */
const char *word_class(const Item *item);

/* Its value, which for a tile is as in "desert:29". NULL is an empty cell. */
char *word_fact(const Fact *fact);

/* The same with its label, as in "1 (wall)". */
char *word_tile(const Fact *tile);

/* A path with its file's checksum, for when the path is the same and the file differs. */
char *word_content(const Fact *fact);

/* A value as it stands in a sentence: in quotes, unless it is a plain word or number. */
char *word_value(const char *value);

/* The facts that differ from their defaults, and the number of cells or parts. */
char *word_summary(const Item *item);

/* A property or a field with its parts, as in: key = red, or: target = (cx 1, cy 2). */
char *word_detail(const Item *item);

/* As in "1 layer" and "2 entities". */
char *word_count(size_t count, const char *noun);
