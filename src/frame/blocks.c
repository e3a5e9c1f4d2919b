#include "frame/blocks.h"

enum { BLOCK_SIDE = PATCHES_LARGEST_SIDE };

/* Snapping and thickening take art this many pixels past a layer's reach at most. The blocks start
 * as far before the layer's origin, so that a small layer lies in one block and not in four. */
enum { MARGIN = 4 };

typedef struct {
    Rect window;
    Picture *picture;
    Patches patches; /* as baked */
    Tick next_change;
    int64_t cells_visited;
    bool is_overdrawn;
} Block;

typedef struct {
    const Stage *stage;
    const Pen *pen;
    const BlockSource *source;
    Block *stale;
} BakeJob;

/* Cuts the frame down to what its quads cover, and returns that part of it. */
static Rect crop(Frame *frame)
{
    Box covered = transform_unit_bounds(&frame->quads[0].transform);
    bool is_upright = true;
    for (size_t i = 0; i < frame->count; i++) {
        covered = box_union(covered, transform_unit_bounds(&frame->quads[i].transform));
        is_upright = is_upright && transform_is_upright(&frame->quads[i].transform);
    }
    Rect part = {0, 0, frame->size.width, frame->size.height};
    if (!is_upright) /* rounding could sample a rotated quad differently once it is moved */
        return part;
    part = rect_around(box_intersect(covered, box_of_rect(part)));
    for (size_t i = 0; i < frame->count; i++) {
        Vec *origin = &frame->quads[i].transform.origin;
        *origin = vec_subtract(*origin, (Vec){part.x, part.y});
    }
    frame->size = (Size){part.width, part.height};
    return part;
}

static Patches paint(const Baker *baker, Stage *block_stage, Rect window)
{
    Rect part = block_stage->frame.count > 0 ? crop(&block_stage->frame) : (Rect){0};
    if (rect_is_empty(part))
        return (Patches){0};
    if (!block_stage->scratch)
        block_stage->scratch = image_create((Size){BLOCK_SIDE, BLOCK_SIDE});
    Canvas canvas = {block_stage->scratch->canvas.pixels, part.width, part.height, part.width};
    baker->paint(baker->painter, &block_stage->frame, canvas);
    return patches_cut(canvas, window.x + part.x, window.y + part.y);
}

static void bake(void *context, int index, int worker)
{
    const BakeJob *job = context;
    const Stage *stage = job->stage;
    Block *block = &job->stale[index];
    g_assert((guint)worker < stage->block_stages->len);
    Stage *block_stage = stage->block_stages->pdata[worker];
    stage_reset(block_stage, (Size){BLOCK_SIDE, BLOCK_SIDE}, 0);
    block_stage->sampling = stage->sampling;
    block_stage->age = stage->age;
    block_stage->cells_visited = stage->cells_visited; /* so that the view's limit holds for all */

    Pen shifted = *job->pen;
    shifted.transform.origin = (Vec){-block->window.x, -block->window.y};
    shifted.blend = BLEND_NORMAL;
    job->source->draw(block_stage, &shifted, job->source->layer);
    block->next_change = block_stage->next_change;
    block->cells_visited = block_stage->cells_visited - stage->cells_visited;
    block->is_overdrawn = block_stage->pixels_left < 0;
    block->patches = paint(&stage->baker, block_stage, block->window);
}

static void bake_stale(Stage *stage, const Pen *pen, const BlockSource *source, Block *stale,
                       int count)
{
    BakeJob job = {stage, pen, source, stale};
    if (stage->baker.workers)
        workers_run(stage->baker.workers, count, bake, &job);
    for (int i = 0; i < count; i++) {
        Block *block = &stale[i];
        if (!stage->baker.workers)
            bake(&job, i, 0);
        stage->cells_visited += block->cells_visited;
        if (block->is_overdrawn)
            stage->pixels_left = -1;
        pictures_fill_block(stage->pictures, block->picture, block->patches);
        if (block->next_change != TICK_NEVER && !source->is_frozen) {
            block->picture->from = stage->age;
            block->picture->until = block->next_change;
        }
    }
}

static Block block_at(Stage *stage, const Pen *pen, const BlockSource *source, Rect window)
{
    PictureKey key = {source->serial,
                      PICTURE_BLOCK,
                      pen->colour,
                      source->variant,
                      window,
                      .x_axis = pen->transform.x_axis,
                      .y_axis = pen->transform.y_axis};
    return (Block){window, pictures_get(stage->pictures, &key)};
}

/* The pixels in which the layer may show, measured from its snapped origin. */
static Rect pixels_in_view(const Stage *stage, const Pen *pen, const BlockSource *source,
                           Vec origin)
{
    Box seen = {-origin.x, -origin.y, stage->frame.size.width - origin.x,
                stage->frame.size.height - origin.y};
    if (source->is_endless)
        return rect_around(seen);
    Box box =
        transform_box(&(Transform){pen->transform.x_axis, pen->transform.y_axis}, source->reach);
    box = box_intersect(
        seen, (Box){box.left - MARGIN, box.top - MARGIN, box.right + MARGIN, box.bottom + MARGIN});
    return box.left < box.right && box.top < box.bottom ? rect_around(box) : (Rect){0};
}

static int start_of_block(int pixel)
{
    return floor_divide(pixel + MARGIN, BLOCK_SIDE) * BLOCK_SIDE - MARGIN;
}

/* Lists the blocks over those pixels in `stage->blocks`. Returns how many of them, at the start of
 * the list, must be baked. */
static int list_blocks(Stage *stage, const Pen *pen, const BlockSource *source, Rect pixels)
{
    stage->blocks = stage->blocks ? g_array_set_size(stage->blocks, 0)
                                  : g_array_new(FALSE, FALSE, sizeof(Block));
    guint stale = 0;
    for (int y = start_of_block(pixels.y); y < pixels.y + pixels.height; y += BLOCK_SIDE) {
        for (int x = start_of_block(pixels.x); x < pixels.x + pixels.width; x += BLOCK_SIDE) {
            Block block = block_at(stage, pen, source, (Rect){x, y, BLOCK_SIDE, BLOCK_SIDE});
            bool is_stale = stage->age < block.picture->from || stage->age >= block.picture->until;
            g_array_insert_val(stage->blocks, is_stale ? stale++ : stage->blocks->len, block);
        }
    }
    return (int)stale;
}

void blocks_draw(Stage *stage, const Pen *pen, const BlockSource *source)
{
    Vec origin = {snap(pen->transform.origin.x), snap(pen->transform.origin.y)};
    if (!stage->baker.paint || !(fabs(origin.x) < 1e8 && fabs(origin.y) < 1e8)) {
        source->draw(stage, pen, source->layer);
        return;
    }
    Rect pixels = pixels_in_view(stage, pen, source, origin);
    if (rect_is_empty(pixels))
        return;
    int stale = list_blocks(stage, pen, source, pixels);
    if (stale > 0)
        bake_stale(stage, pen, source, &g_array_index(stage->blocks, Block, 0), stale);

    Pen flat = pen_at(transform_onto(origin.x, origin.y, 1, 1));
    flat.blend = pen->blend;
    for (guint i = 0; i < stage->blocks->len; i++) {
        const Picture *picture = g_array_index(stage->blocks, Block, i).picture;
        stage->next_change = MIN(stage->next_change, picture->until);
        for (size_t each = 0; each < picture->patches.count; each++) {
            const Patch *patch = &picture->patches.all[each];
            Box box = box_of_rect(
                (Rect){patch->x, patch->y, patch->art.region.width, patch->art.region.height});
            stage_art_in_box(stage, &flat, &patch->art, &box);
        }
    }
}
