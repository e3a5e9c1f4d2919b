/* One breadth-first search of the walker's states. A move holds some keys for some ticks. Each
 * state falls in a class, such as "in this half tile, rising, and running left", and only the first
 * of a class is followed. That state is exact, so the moves that led to it are a route for play. */
#pragma once

#include "reach/terrain.h"

/* How narrow the classes are. The last is only for platforms. */
typedef enum { GRAIN_COARSE, GRAIN_FINE, GRAIN_FINEST } Grain;

typedef struct {
    MovementState state;
    guint parent;   /* the state that the move began in */
    uint16_t ticks; /* for which it has gone on */
    Keys keys;
    bool has_way_out; /* a move from it meets a door, a named goal or a hazard */
} Step;

typedef struct {
    guint from, to;
} Edge;

typedef struct {
    Reach *reach;
    Terrain *terrain;
    Walls walls;
    MovementParameters parameters;
    Shape shape;  /* the walker's, if its position were 0,0 */
    Vec to_scene; /* how its position is scaled */
    Grain grain;
    bool is_orthogonal;

    GArray *steps;      /* of Step: the states that are followed, in the order found */
    GArray *edges;      /* of Edge; only on platforms, as top-down every move can be undone */
    GArray *touches;    /* of Step: for each goal, the first move that touches it, if `ticks` > 0 */
    struct Slot *slots; /* a hash table of the classes seen */
    size_t slot_count;
} Search;

/* It borrows the Sim, which has just started, and marks `reach->cells` as it goes. */
Search *search_run(Reach *reach, Sim *sim, const ReachOptions *options, Grain grain);
void search_free(Search *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)

/* The keys that touch that goal, or NULL. */
Route *search_route(const Search *search, guint goal);

static inline Step *search_step(const Search *search, guint index)
{
    return &g_array_index(search->steps, Step, index);
}

static inline Shape search_shape(const Search *search, Vec position)
{
    Shape shape = search->shape;
    shape.centre.x += position.x * search->to_scene.x;
    shape.centre.y += position.y * search->to_scene.y;
    return shape;
}

static inline Box search_box(const Search *search, Vec position)
{
    Shape shape = search_shape(search, position);
    return shape_bounds(&shape);
}

/* What follows is for platform_moves.c and top_down_moves.c. */

/* A move that has not gone on for any ticks yet. */
static inline Step search_begin_move(const Search *search, guint from, Keys keys)
{
    return (Step){search_step(search, from)->state, from, 0, keys};
}

/* Makes one more tick of the move. Returns false if the move ends there: a door has taken the
 * walker away or, top-down, a hazard has put it back at its start. On platforms the move goes on
 * after a hazard, since the walker may come back with a jump that it did not have at first. */
bool search_tick(Search *search, Step *move);

/* Follows the move's state later, if it is the first of its class. */
void search_offer(Search *search, const Step *move, uint64_t class);
bool search_has_seen(const Search *search, uint64_t class);

/* A class, from a place on a lattice and up to 20 bits of whatever else tells states apart. */
static inline uint64_t class_of(int column, int row, unsigned rest)
{
    const unsigned mask = (1U << 22) - 1;
    return (uint64_t)((unsigned)column & mask) << 42 | (uint64_t)((unsigned)row & mask) << 20 |
           rest;
}

/* Each tries all the moves from one state. */
void platform_moves_try(Search *search, guint from);
void top_down_moves_try(Search *search, guint from);

/* Whether a top-down search has been in every cell that any part of the walker can get into. */
bool top_down_has_all_cells(const Search *search);
