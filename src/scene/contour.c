#include "scene/contour.h"

#include "base/trigonometry.h"
#include "scene/layout.h"

enum { STEPS_IN_A_QUARTER = 6 };

void corners_add_rounded(GArray *corners, Vec size, Vec radii)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec centre = {quarter == 0 || quarter == 3 ? size.x - radii.x : radii.x,
                      quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= (vec_is_zero(radii) ? 0 : STEPS_IN_A_QUARTER); step++) {
            Vec way = vec_from_degrees(90 * (quarter + (double)step / STEPS_IN_A_QUARTER));
            Vec corner = {centre.x + way.x * radii.x, centre.y + way.y * radii.y};
            g_array_append_val(corners, corner);
        }
    }
}

void corners_transform(Vec *corners, size_t count, const Transform *transform)
{
    for (size_t i = 0; i < count; i++)
        corners[i] = transform_point(transform, corners[i]);
}

Contour contour_of_node(const Node *node, const Transform *place)
{
    OutlineKind kind = node->kind == NODE_SHAPE ? node->shape.kind : OUTLINE_RECTANGLE;
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(Vec));
    Vec size = {node->now.width, node->now.height};
    double least = lesser(size.x, size.y) / 2;
    if (kind >= OUTLINE_POLYGON && node->points)
        g_array_append_vals(corners, node->points->data, node->points->len);
    else
        corners_add_rounded(corners, size,
                            kind == OUTLINE_ELLIPSE   ? vec_scale(size, 0.5)
                            : kind == OUTLINE_CAPSULE ? (Vec){least, least}
                                                      : (Vec){0, 0});
    Transform slant = node_slant(node);
    slant = transform_compose(place, &slant);
    corners_transform((Vec *)corners->data, corners->len, &slant);
    return (Contour){corners, kind != OUTLINE_POLYLINE};
}

bool corners_make_box(const Vec *corners, size_t count, Box *box)
{
    if (count != 4)
        return false;
    Vec a = corners[0];
    Vec c = corners[2];
    *box = (Box){lesser(a.x, c.x), lesser(a.y, c.y), greater(a.x, c.x), greater(a.y, c.y)};
    const Vec *horizontal = &corners[corners[1].y == a.y ? 1 : 3];
    const Vec *vertical = &corners[corners[1].y == a.y ? 3 : 1];
    return horizontal->y == a.y && horizontal->x == c.x && vertical->x == a.x && vertical->y == c.y;
}

bool corners_enclose(const Vec *corners, size_t count, Vec point)
{
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        Vec a = corners[i];
        Vec b = corners[(i + 1) % count];
        is_inside ^= (a.y > point.y) != (b.y > point.y) &&
                     point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}
