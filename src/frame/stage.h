/* Where a frame is put together. Everything drawn here is culled to the frame, snapped to whole
 * pixels if it is upright, and reduced to quads that need only nearest-neighbour sampling: shrunken
 * art, text and shapes become pictures at their final size. That is why two painters can agree.
 * A frame that is drawn only once, for the CPU painter, leaves it to shrink large art the last
 * step.
 */
#pragma once

#include "asset/figure.h"
#include "base/limits.h"
#include "base/workers.h"
#include "frame/pictures.h"
#include "scene/animation.h"

/* Paints a frame, for the blocks of a map that is seen from far off. If there are workers, several
 * may call it at once. */
typedef struct {
    void (*paint)(void *painter, const Frame *frame, Canvas canvas);
    void *painter;
    Workers *workers;
} Baker;

/* Is told of each animation that is drawn, and of how many milliseconds into it that is. */
typedef struct {
    void (*note)(void *context, const Animation *animation, double time);
    void *context;
} AnimationObserver;

/* A window uses all false. */
typedef struct {
    bool skips_averaging; /* of shrunken art */
    bool smooths;         /* enlarged and rotated art */
    bool softens_edges;   /* of rotated art */
} Sampling;

typedef struct {
    Frame frame;
    Pictures *pictures;
    Baker baker; /* zero if each frame is drawn only once, so that nothing is worth keeping */
    GPtrArray *block_stages; /* a Stage for each worker to bake blocks on */
    GArray *blocks;          /* room for blocks.c to list a layer's blocks; NULL until it does */
    Image *scratch;          /* of a block's stage: where it is painted; NULL until then */
    Sampling sampling;
    Tick age;
    double animation_lead;      /* milliseconds by which animations run ahead of `age` */
    Tick next_change;           /* the age at which something that was drawn next looks different */
    AnimationObserver observer; /* or zero; it is not told of what is baked */
    int64_t cells_visited;
    double pixels_left; /* that its quads may still cover; negative past the limit on overdraw */
} Stage;

/* The drawing state that a node inherits from its parent. */
typedef struct {
    Transform transform;
    Colour tint;
    double opacity;
    Blend blend;
    Pixel colour; /* the tint and the opacity together */
    bool has_tiled_tint;
} Pen;

Stage *stage_create(Baker baker);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

void stage_begin(Stage *stage, Size size, Colour background);

/* Like stage_begin, but does not sweep the pictures. It starts a block within a larger frame. */
void stage_reset(Stage *stage, Size size, Pixel background);

/* Whether it takes no more quads. */
static inline bool stage_is_full(const Stage *stage)
{
    return stage->frame.count >= LIMIT_VIEW_QUADS || stage->pixels_left < 0;
}

/* A frame that passes a limit is left incomplete. The error says which limit it was. */
bool stage_is_within_limits(const Stage *stage, GError **error);

/* See pictures_sweep. */
void stage_sweep(Stage *stage, bool thoroughly);

Pen pen_at(Transform transform);
void pen_tint(Pen *pen, Colour tint, double opacity);

/* The frame's pixels to one of the pen's, along whichever axis has fewer. */
double pen_scale(const Pen *pen);

/* The part of the pen's plane that the frame shows. False if it shows none. */
bool stage_visible_box(const Stage *stage, const Pen *pen, Box *box);

/* Whether any of the unit square under `place` is in the frame. */
bool stage_shows(const Stage *stage, const Pen *pen, const Transform *place);

/* `place` takes the art, as a unit square, to the pen's plane. Missing art shows the marker. */
void stage_art(Stage *stage, const Pen *pen, const Art *art, const Transform *place);

/* The same for art that fills a box the right way up, which is most tiles, and is quicker. */
void stage_art_in_box(Stage *stage, const Pen *pen, const Art *art, const Box *box);

/* As stage_art. But where a shrunken view makes it thinner than a pixel, it is drawn one pixel
 * thick and that much fainter, instead of falling between two. */
void stage_thin_art(Stage *stage, const Pen *pen, const Art *art, const Transform *place);

/* An animation that began when the scene's age was `start`, of that size at the pen's origin. */
void stage_sprite(Stage *stage, const Pen *pen, const Animation *animation, Tick start,
                  double width, double height);

void stage_fill(Stage *stage, const Pen *pen, Box box, Colour colour);

/* One pixel wide, between two points of the frame. */
void stage_line(Stage *stage, Vec from, Vec to, Colour colour);

/* At the pen's origin. */
void stage_figure(Stage *stage, const Pen *pen, const Figure *figure);

/* The art that an animation shows, if it began when the scene's age was `start`. */
const Art *stage_animate(Stage *stage, const Animation *animation, Tick start);
