#include "frame/blocks.h"

enum { BLOCK_SIDE = 256 };

static void bake(Stage *stage, const Pen *pen, const BlockSource *source, Rect window,
                 Picture *picture)
{
    Stage block = {.pictures = stage->pictures,
                   .sampling = stage->sampling,
                   .age = stage->age,
                   .next_change = TICK_NEVER};
    Size size = {window.width, window.height};
    frame_reset(&block.frame, size, 0);
    Pen shifted = *pen;
    shifted.transform.origin = (Vec){-window.x, -window.y};
    shifted.blend = BLEND_NORMAL;
    source->draw(&block, &shifted, source->layer);

    Image *image = block.frame.count > 0 ? image_create(size) : NULL;
    if (image)
        stage->baker.paint(stage->baker.painter, &block.frame, image->canvas);
    pictures_fill(stage->pictures, picture, image);
    if (block.next_change != TICK_NEVER && !source->is_frozen) {
        picture->from = stage->age;
        picture->until = block.next_change;
    }
    frame_release(&block.frame);
}

static const Picture *block_at(Stage *stage, const Pen *pen, const BlockSource *source, Rect window)
{
    PictureKey key = {source->serial,
                      PICTURE_BLOCK,
                      pen->colour,
                      source->variant,
                      window,
                      .x_axis = pen->transform.x_axis,
                      .y_axis = pen->transform.y_axis};
    Picture *picture = pictures_get(stage->pictures, &key);
    if (stage->age < picture->from || stage->age >= picture->until)
        bake(stage, pen, source, window, picture);
    stage->next_change = MIN(stage->next_change, picture->until);
    return picture;
}

void blocks_draw(Stage *stage, const Pen *pen, const BlockSource *source)
{
    Vec origin = {snap(pen->transform.origin.x), snap(pen->transform.origin.y)};
    if (!stage->baker.paint || !(fabs(origin.x) < 1e8 && fabs(origin.y) < 1e8)) {
        source->draw(stage, pen, source->layer);
        return;
    }
    Pen flat = pen_at(transform_onto(origin.x, origin.y, 1, 1));
    flat.blend = pen->blend;
    Size size = stage->frame.size;
    int left = floor_divide(-(int)origin.x, BLOCK_SIDE) * BLOCK_SIDE;
    int top = floor_divide(-(int)origin.y, BLOCK_SIDE) * BLOCK_SIDE;
    for (int y = top; y + origin.y < size.height; y += BLOCK_SIDE) {
        for (int x = left; x + origin.x < size.width; x += BLOCK_SIDE) {
            const Picture *block =
                block_at(stage, pen, source, (Rect){x, y, BLOCK_SIDE, BLOCK_SIDE});
            Transform place = transform_onto(x, y, BLOCK_SIDE, BLOCK_SIDE);
            if (block->art.image)
                stage_art(stage, &flat, &block->art, &place);
        }
    }
}
