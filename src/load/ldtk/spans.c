#include "load/ldtk/spans.h"

GArray *spans_create(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Span));
}

void spans_add_stretched(GArray *spans, Extent source, Extent target)
{
    const double sliver = 1e-6; /* shorter than this is the editor's rounding error */
    double end = source.start + source.length;
    double whole_start = lesser(ceil(source.start), end);
    double cuts[] = {source.start, whole_start, greater(floor(end), whole_start), end};
    for (size_t i = 0; i + 1 < G_N_ELEMENTS(cuts); i++) {
        double length = cuts[i + 1] - cuts[i];
        if (length < sliver)
            continue;
        double scale = target.length / source.length;
        Span span = {floor_to_int(cuts[i]),
                     ceil_to_int(length),
                     {target.start + (cuts[i] - source.start) * scale, length * scale}};
        g_array_append_val(spans, span);
    }
}

void spans_add_repeated(GArray *spans, Extent source, Extent target)
{
    for (int copy = 0; source.length >= 1 && copy * source.length < target.length; copy++) {
        double done = copy * source.length;
        double length = lesser(source.length, target.length - done);
        spans_add_stretched(spans, (Extent){source.start, length},
                            (Extent){target.start + done, length});
    }
}

Art spans_place(const GArray *across, const GArray *down, size_t index, const Image *image,
                Node *node)
{
    Span x = g_array_index(across, Span, index % across->len);
    Span y = g_array_index(down, Span, index / across->len);
    node->now.x = x.target.start;
    node->now.y = y.target.start;
    node->now.width = x.target.length;
    node->now.height = y.target.length;
    return image ? image_art(image, (Rect){x.first, y.first, x.count, y.count}) : (Art){0};
}
