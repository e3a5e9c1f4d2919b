/* Pieces for what a merge writes itself, made from text. They have no meanings and no matches. */
#pragma once

#include "compare/merge/merger.h"

/* The root of an XML or JSON text, or NULL if it is not well formed. */
Piece *snippet_parse(Merger *merger, GBytes *content);

/* The same for a text that is known to be well formed. Each of its lines after the first gets
 * `indent` before it. */
Piece *snippet_of(Merger *merger, const char *indent, const char *text);

/* Inserts a piece, spaced like the siblings that it gets. An index of -1 is the end. */
void snippet_insert(Merger *merger, Piece *parent, int index, Piece *piece);

/* Gives `owner` a copy of `model` in place of its child of that name, or removes that child if
 * `model` is NULL. Returns the copy. */
Piece *snippet_replace(Merger *merger, Piece *owner, const char *name, const Piece *model);
