#include "export/opacity.h"

#include "paint/band.h"

typedef struct {
    const View *view;
    const Frame *frame;
    size_t quads_seen;
    uint32_t *covers; /* one for each band, as in cover.h */
    ptrdiff_t stride;
    int open_band; /* the first that is not yet covered */
} Search;

static Rect part_in_band(const Search *search, Rect area, int band)
{
    Size size = search->view->size;
    int top = band * BAND_HEIGHT;
    area.y -= top;
    return rect_intersect(area, (Rect){0, 0, size.width, MIN(BAND_HEIGHT, size.height - top)});
}

static void add_quad(const Search *search, const Quad *quad)
{
    Rect area = quad_bounds(quad);
    int bottom = MIN(area.y + area.height, search->view->size.height);
    for (int band = MAX(0, area.y) / BAND_HEIGHT; band * BAND_HEIGHT < bottom; band++) {
        Rect part = part_in_band(search, area, band);
        if (!rect_is_empty(part))
            cover_add(search->covers + band * search->stride, part);
    }
}

/* Takes in the quads that have been drawn since the last call. */
static bool is_covered(Search *search)
{
    Rect all = {0, 0, search->view->size.width, search->view->size.height};
    bool has_grown = false;
    for (; search->quads_seen < search->frame->count; search->quads_seen++) {
        const Quad *quad = &search->frame->quads[search->quads_seen];
        if (replaces_all_below(quad)) {
            add_quad(search, quad);
            has_grown = true;
        }
    }
    while (has_grown && search->open_band * BAND_HEIGHT < all.height &&
           cover_hides(search->covers + search->open_band * search->stride,
                       part_in_band(search, all, search->open_band)))
        search->open_band++;
    return search->open_band * BAND_HEIGHT >= all.height;
}

/* Shrunken art has to be averaged, which would then be done twice. */
static bool is_cheap(const View *view, const Node *node)
{
    if (node->kind == NODE_TILE_LAYER || node->kind == NODE_IMAGE_LAYER)
        return fabs(view->transform.x_axis.x) >= 1;
    return node->kind == NODE_GROUP || node->kind == NODE_MAP || node->kind == NODE_LAYER;
}

static double opacity_in_search(const void *context, const Node *node)
{
    Search *search = *(Search *const *)context;
    const View *view = search->view;
    if (!is_cheap(view, node) || is_covered(search))
        return 0;
    return view_opacity_of(view, node);
}

bool view_is_known_opaque(Stage *stage, const Scene *scene, const View *view)
{
    if (view->surround.alpha == 255)
        return true;
    size_t stride = (size_t)view->size.width + STRIP_WIDTH;
    g_autofree uint32_t *covers =
        g_new0(uint32_t, stride * (size_t)(view->size.height / BAND_HEIGHT + 1));
    Search *search = &(Search){view, &stage->frame, .covers = covers, .stride = (ptrdiff_t)stride};
    View cheap = *view;
    cheap.opacity_of = opacity_in_search;
    cheap.opacity_context = (const void *)&search;
    cheap.draw_over = NULL;
    cheap.index = NULL; /* which would not ask for opacities */
    view_draw(stage, scene, &cheap);
    return is_covered(search);
}
