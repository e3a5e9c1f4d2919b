#include "frame/view_index.h"

#include "frame/content.h"

/* The view is cut into bands of rows. Each has a bit for each item, which is set if the item
 * reaches into it. */
enum { MOST_BANDS = 256, LOWEST_BAND = 32, WORD_BITS = 64 };

typedef struct {
    Box bounds;
    const Node *node; /* NULL for a list of lifted nodes */
    Pen pen;
    const GPtrArray *lifted;
} Item;

struct ViewIndex {
    Box whole;
    Vec origin; /* of the whole view's transform */
    GArray *items;
    int band_height;
    size_t band_words;
    uint64_t *bands;
    DrawOrder *order; /* owns the lists of lifted nodes */
};

typedef struct {
    Traversal traversal;
    ViewIndex *index;
} Indexer;

static void add_item(void *context, const Node *node, const Pen *pen)
{
    const Indexer *indexer = context;
    ViewIndex *index = indexer->index;
    Item item = {index->whole, node, *pen};
    if (content_bounds(&indexer->traversal, pen, node, &item.bounds) &&
        boxes_meet(item.bounds, index->whole))
        g_array_append_val(index->items, item);
}

static void add_lifted(void *context, const GPtrArray *nodes)
{
    ViewIndex *index = ((const Indexer *)context)->index;
    g_array_append_vals(index->items, &(Item){index->whole, .lifted = nodes}, 1);
}

static size_t band_at(const ViewIndex *index, double y)
{
    return (size_t)(lesser(greater(y, 0), index->whole.bottom) / index->band_height);
}

ViewIndex *view_index_create(const Scene *scene, const View *view)
{
    ViewIndex *index = g_new(ViewIndex, 1);
    *index = (ViewIndex){{0, 0, view->size.width, view->size.height},
                         view->transform.origin,
                         g_array_new(FALSE, FALSE, sizeof(Item)),
                         MAX(LOWEST_BAND, view->size.height / MOST_BANDS + 1)};
    index->order = draw_order_in_view(scene, view);
    Indexer indexer = {{view, scene, index->order}, index};
    indexer.traversal.visit = add_item;
    indexer.traversal.context = &indexer;
    indexer.traversal.visit_lifted = add_lifted;
    traversal_descend_from_root(&indexer.traversal);

    index->band_words = index->items->len / WORD_BITS + 1;
    index->bands = g_new0(uint64_t, (band_at(index, index->whole.bottom) + 1) * index->band_words);
    for (guint i = 0; i < index->items->len; i++) {
        Box bounds = g_array_index(index->items, Item, i).bounds;
        for (size_t band = band_at(index, bounds.top); band <= band_at(index, bounds.bottom);
             band++)
            index->bands[band * index->band_words + i / WORD_BITS] |= UINT64_C(1) << i % WORD_BITS;
    }
    return index;
}

void view_index_free(ViewIndex *index)
{
    g_array_unref(index->items);
    g_free(index->bands);
    draw_order_free(index->order);
    g_free(index);
}

static void draw_item(const Item *item, const Traversal *traversal, Vec shift)
{
    Pen pen = item->pen;
    pen.transform.origin = vec_add(pen.transform.origin, shift);
    if (item->node)
        draw_content(traversal, &pen, item->node);
    else
        traversal_draw_sorted(traversal, item->lifted);
}

void view_index_draw(const ViewIndex *index, const Traversal *traversal)
{
    const View *view = traversal->view;
    Vec shift = vec_subtract(view->transform.origin, index->origin);
    Box part = {-shift.x, -shift.y, view->size.width - shift.x, view->size.height - shift.y};
    size_t first = band_at(index, part.top);
    size_t last = band_at(index, part.bottom);
    for (size_t word = 0; word < index->band_words; word++) {
        uint64_t bits = 0;
        for (size_t band = first; band <= last; band++)
            bits |= index->bands[band * index->band_words + word];
        for (; bits; bits &= bits - 1) {
            const Item *item = &g_array_index(index->items, Item,
                                              word * WORD_BITS + (size_t)__builtin_ctzll(bits));
            if (boxes_meet(item->bounds, part))
                draw_item(item, traversal, shift);
        }
    }
}
