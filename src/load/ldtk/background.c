/* A level's background image. It is one image layer where it can be, and otherwise a layer that
 * holds its pieces. */
#include "load/ldtk/spans.h"
#include "load/ldtk/stack.h"

/* Where the first copy starts, at or before the level's edge, if one copy is at the pivot. */
static int first_copy(double pivot, int room, int length)
{
    int start = floor_to_int(pivot * (room - length));
    return start + floor_divide(-start, length) * length;
}

/* As tiles, since an image layer that repeats would go on past the level. */
static void repeat(LdtkReader *reader, const Element *entry, const Image *image, Size level_size,
                   Node *node)
{
    Size cell = {image->canvas.width, image->canvas.height};
    int left = first_copy(value_fraction(reader->faults, entry, "bgPivotX", 0.5), level_size.width,
                          cell.width);
    int top = first_copy(value_fraction(reader->faults, entry, "bgPivotY", 0.5), level_size.height,
                         cell.height);
    node->kind = NODE_LAYER;
    node->now.x = left;
    node->now.y = top;
    g_autoptr(TileStack) stack = tile_stack_create(reader, node, level_size, cell);
    for (int y = 0; stack && top + y < level_size.height; y += cell.height) {
        for (int x = 0; left + x < level_size.width; x += cell.width) {
            Rect box = {x, y, cell.width, cell.height};
            if (!tile_stack_add(stack, (PlacedTile){image, image_rect(image), box, .alpha = 1}))
                return;
        }
    }
}

static void crop_and_scale(LdtkReader *reader, const Element *position, const Image *image,
                           Node *node)
{
    double corner[2];
    double scale[2];
    double crop[4];
    if (!ldtk_numbers(reader, position, "topLeftPx", corner, 2) ||
        !ldtk_numbers(reader, position, "scale", scale, 2) ||
        !ldtk_numbers(reader, position, "cropRect", crop, 4))
        return;
    g_autoptr(GArray) across = spans_create();
    g_autoptr(GArray) down = spans_create();
    spans_add_stretched(across, (Extent){crop[0], crop[2]},
                        (Extent){corner[0], crop[2] * scale[0]});
    spans_add_stretched(down, (Extent){crop[1], crop[3]}, (Extent){corner[1], crop[3] * scale[1]});
    size_t count = (size_t)across->len * down->len;
    if (count > 1)
        node->kind = NODE_LAYER;
    for (size_t i = 0; i < count; i++) {
        Node *piece =
            count > 1 ? loader_add_node(reader->loader, node, NODE_IMAGE_LAYER, position) : node;
        if (piece)
            piece->image_layer.art = spans_place(across, down, i, image, piece);
    }
}

void ldtk_read_background(LdtkReader *reader, const Element *entry, Size level_size, Node *level)
{
    const Attribute *file = element_attribute(entry, "bgRelPath");
    Node *node = file ? loader_add_node(reader->loader, level, NODE_IMAGE_LAYER,
                                        &(Element){.place = file->place})
                      : NULL;
    if (!node)
        return;
    node->id = name_intern("Background");
    const Image *image = loader_image(reader->loader, file, IMAGE_FOR_LDTK);
    const Element *position = element_child(entry, "__bgPos");
    if (image && g_strcmp0(element_value(entry, "bgPos"), "Repeat") == 0) {
        repeat(reader, entry, image, level_size, node);
    } else if (image && position) {
        crop_and_scale(reader, position, image, node);
    } else { /* the editor saves no position for an image that it could not read */
        node->image_layer.art = image ? image_art(image, image_rect(image)) : (Art){0};
        node->now.width = level_size.width;
        node->now.height = level_size.height;
    }
}
