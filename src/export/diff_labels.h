/* The numbers that tie the outlines in a close-up to the entries of the list beside it. */
#pragma once

#include "compare/entries.h"
#include "export/diff_marks.h"

enum { LABEL_WIDTH = 20, LABEL_HEIGHT = 16 }; /* the room for one, in the picture's pixels */

typedef struct {
    guint number;
    Vec at; /* its bottom left corner */
} OutlineLabel;

/* A number for each Entry, from 1, which the caller frees. Entries in a row that are about one
 * object share a number. NULL if all would, since no label is needed then. */
guint *labels_number_entries(const GArray *entries);

/* A new GArray of OutlineLabel for one side's picture. Labels stay in view, and step aside so as
 * not to cover each other. An entry with very many outlines labels only its first few. */
GArray *labels_place(const GArray *entries, const guint *numbers, const DiffSide sides[2],
                     const View views[2], int side);
