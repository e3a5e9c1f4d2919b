#include "base/geometry.h"

#include "base/trigonometry.h"

Box box_union(Box a, Box b)
{
    return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                 greater(a.bottom, b.bottom)};
}

Rect rect_union(Rect a, Rect b)
{
    if (rect_is_empty(a))
        return b;
    if (rect_is_empty(b))
        return a;
    return rect_around(box_union(box_of_rect(a), box_of_rect(b)));
}

Transform transform_rotation(double degrees)
{
    Vec axis = vec_from_degrees(degrees);
    return (Transform){axis, {-axis.y, axis.x}, {0, 0}};
}

Box transform_box(const Transform *t, Box box)
{
    Transform onto = transform_onto_box(box);
    Transform whole = transform_compose(t, &onto);
    return transform_unit_bounds(&whole);
}
