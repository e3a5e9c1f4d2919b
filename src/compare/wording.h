/* Items and facts in words. The caller frees each result, and makes it safe for its medium. */
#pragma once

#include "compare/item.h"

/* As in: layer "things" > object "lever" #2. The root is named only when it is the item. */
char *word_path(const Item *item);

/* The class of an item that has no name to be known by, or NULL. It is lent. */
const char *word_class(const Item *item);

/* Its value, which for a tile is as in "desert:29". NULL is an empty cell. */
char *word_fact(const Fact *fact);

/* The value and what the file there holds, for two that the value does not tell apart. */
char *word_content(const Fact *fact);

/* A value as it stands in a sentence: in quotes, unless it is a plain word or number. */
char *word_value(const char *value);

/* The facts that are no defaults, and how much it holds. */
char *word_summary(const Item *item);
