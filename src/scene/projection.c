#include "scene/projection.h"

Box projection_bounds(const Projection *projection, Rect cells)
{
    Transform scale = transform_onto(0, 0, projection->cell.width, projection->cell.height);
    return transform_box(&scale, box_of_rect(cells));
}

Box projection_cell_box(const Projection *projection, int x, int y)
{
    double width = projection->cell.width;
    double height = projection->cell.height;
    return (Box){x * width, y * height, (x + 1) * width, (y + 1) * height};
}

Rect projection_cells_in(const Projection *projection, Box box)
{
    Size cell = projection->cell;
    return rect_around((Box){box.left / cell.width, box.top / cell.height, box.right / cell.width,
                             box.bottom / cell.height});
}

int projection_outline(const Projection *projection, int x, int y,
                       Vec corners[PROJECTION_MOST_CORNERS])
{
    Box box = projection_cell_box(projection, x, y);
    corners[0] = (Vec){box.left, box.bottom};
    corners[1] = (Vec){box.left, box.top};
    corners[2] = (Vec){box.right, box.top};
    corners[3] = (Vec){box.right, box.bottom};
    return 4;
}
