#include "frame/blocks.h"

enum { BLOCK_SIDE = 256 };

typedef struct {
    Rect window;
    Picture *picture;
    Image *image; /* as baked; NULL if the block is empty */
    Tick next_change;
    int64_t cells_visited;
    bool is_overdrawn;
} Block;

typedef struct {
    const Stage *stage;
    const Pen *pen;
    const BlockSource *source;
    GArray *stale; /* of Block */
} BakeJob;

static void bake(void *context, int index, int worker)
{
    const BakeJob *job = context;
    const Stage *stage = job->stage;
    Block *block = &g_array_index(job->stale, Block, index);
    g_assert((guint)worker < stage->block_stages->len);
    Stage *block_stage = stage->block_stages->pdata[worker];
    Size size = {BLOCK_SIDE, BLOCK_SIDE};
    stage_reset(block_stage, size, 0);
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
    block->image = block_stage->frame.count > 0 ? image_create(size) : NULL;
    if (block->image)
        stage->baker.paint(stage->baker.painter, &block_stage->frame, block->image->canvas);
}

static void bake_stale(Stage *stage, const Pen *pen, const BlockSource *source, GArray *stale)
{
    BakeJob job = {stage, pen, source, stale};
    if (stage->baker.workers)
        workers_run(stage->baker.workers, (int)stale->len, bake, &job);
    for (guint i = 0; i < stale->len; i++) {
        Block *block = &g_array_index(stale, Block, i);
        if (!stage->baker.workers)
            bake(&job, (int)i, 0);
        stage->cells_visited += block->cells_visited;
        if (block->is_overdrawn)
            stage->pixels_left = -1;
        pictures_fill(stage->pictures, block->picture, block->image);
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

void blocks_draw(Stage *stage, const Pen *pen, const BlockSource *source)
{
    Vec origin = {snap(pen->transform.origin.x), snap(pen->transform.origin.y)};
    if (!stage->baker.paint || !(fabs(origin.x) < 1e8 && fabs(origin.y) < 1e8)) {
        source->draw(stage, pen, source->layer);
        return;
    }
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_autoptr(GArray) stale = g_array_new(FALSE, FALSE, sizeof(Block));
    int left = floor_divide(-(int)origin.x, BLOCK_SIDE) * BLOCK_SIDE;
    int top = floor_divide(-(int)origin.y, BLOCK_SIDE) * BLOCK_SIDE;
    for (int y = top; y + origin.y < stage->frame.size.height; y += BLOCK_SIDE) {
        for (int x = left; x + origin.x < stage->frame.size.width; x += BLOCK_SIDE) {
            Block block = block_at(stage, pen, source, (Rect){x, y, BLOCK_SIDE, BLOCK_SIDE});
            g_array_append_val(blocks, block);
            if (stage->age < block.picture->from || stage->age >= block.picture->until)
                g_array_append_val(stale, block);
        }
    }
    bake_stale(stage, pen, source, stale);

    Pen flat = pen_at(transform_onto(origin.x, origin.y, 1, 1));
    flat.blend = pen->blend;
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = &g_array_index(blocks, Block, i);
        Box box = box_of_rect(block->window);
        stage->next_change = MIN(stage->next_change, block->picture->until);
        if (block->picture->art.image)
            stage_art_in_box(stage, &flat, &block->picture->art, &box);
    }
}
