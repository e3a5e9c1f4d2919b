/* A grid of cells that live and die by how many of their eight neighbours live. Its edges wrap.
 * Cells are bits, and a generation works on 64 at a time. */
#pragma once

#include "asset/image.h"
#include "scene/formula.h"

typedef struct {
    Size size;
    size_t words_per_row;
    uint64_t *words;
    uint64_t serial; /* changes with the cells */
    int64_t generation;

    double elapsed; /* ticks since the last generation */
    bool was_randomised, is_being_drawn_on, stroke_is_alive;
} Cells;

/* An automaton's settings, as written in the file. */
typedef struct {
    uint16_t born, survives; /* a bit for each count of neighbours */
    const Formula *every;
    double density; /* of the random cells that it starts with */
    Binding toggle;
} Automaton;

Cells *cells_create(Size size);
Cells *cells_copy(const Cells *cells);
void cells_free(Cells *cells);

bool cells_get(const Cells *cells, int x, int y);
void cells_set(Cells *cells, int x, int y, bool lives);
bool cells_equal(const Cells *a, const Cells *b);
int64_t cells_population(const Cells *cells);

void cells_advance(Cells *cells, const Automaton *automaton);

/* A white pixel for each living cell. */
Image *cells_picture(const Cells *cells);
