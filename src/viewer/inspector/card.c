#include "viewer/inspector/context.h"
#include "viewer/inspector/describe.h"

enum { MOST_FACTS = 48, PADDING = HUD_PADDING, GAP = 18, LEADING = 2 };

static const double WIDEST_NAME = 150;
static const double WIDEST_VALUE = 280;
static const double NARROWEST_ROOM = 180;
static const Colour PROPERTY = {130, 200, 255, 255};
static const Colour DIVIDER = {255, 255, 255, 40};

void card_outline(const InspectorContext *context, const Pick *pick)
{
    const Node *node = pick->node;
    Transform transform = context_in_points(context, pick->transform);
    Transform place = context_in_points(context, pick->hit.place);
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec));
    bool is_closed = true;
    if (node->kind == NODE_TILE_LAYER) {
        /* The art may be larger than its cell, or of another shape. */
        Vec cell[PROJECTION_MOST_CORNERS];
        int count =
            projection_outline(&node->tile_layer.map->projection, pick->hit.x, pick->hit.y, cell);
        g_array_append_vals(corners, cell, (guint)count);
        context_outline(context, place, (Colour){255, 255, 255, 170});
    } else if (node->kind == NODE_SHAPE && node->points && node->points->len > 1) {
        Transform slant = node_slant(node);
        transform = transform_compose(&transform, &slant);
        g_array_append_vals(corners, node->points->data, node->points->len);
        is_closed = node->shape.kind == OUTLINE_POLYGON;
    } else {
        context_outline(context, place, HUD_ACCENT);
    }
    corners_transform((Vec *)corners->data, corners->len, &transform);
    hud_path(context->hud, (const Vec *)corners->data, corners->len, is_closed, HUD_ACCENT);
}

typedef struct {
    const TextBlock *name, *value;
    double top;
    bool is_property, has_divider;
} RowLayout;

typedef struct {
    bool is_pinned;
    const TextBlock *title, *footer;
    RowLayout rows[MOST_FACTS];
    size_t count;
    double names_width;
    Vec size;
} Card;

static void lay_out(Card *card, Hud *hud, const Description *description, Vec room)
{
    double inner = room.x - 2 * PADDING;
    double name_room = lesser(WIDEST_NAME, inner * 0.4);
    double value_room = lesser(WIDEST_VALUE, inner - name_room - PADDING);
    card->title =
        hud_short_label(hud, description->title, LABEL_BOLD, name_room + value_room + PADDING);
    Vec title = text_block_size(card->title);
    double values_width = 0;
    double bottom = PADDING + title.y + 2 * LEADING;
    const GArray *facts = description->facts;
    for (guint i = 0; i < MIN(facts->len, MOST_FACTS); i++) {
        const CardRow *fact = &g_array_index(facts, CardRow, i);
        bool has_divider = fact->is_property && (i == 0 || !card->rows[i - 1].is_property);
        RowLayout row = {hud_short_label(hud, fact->name, LABEL_PLAIN, name_room),
                         hud_label(hud, fact->value, LABEL_PLAIN, value_room),
                         bottom + has_divider * 4 * LEADING, fact->is_property, has_divider};
        double end = row.top + text_block_size(row.value).y + LEADING;
        if (end + PADDING + (i + 1 < facts->len || card->is_pinned ? title.y : 0) > room.y)
            break;
        card->rows[card->count++] = row;
        card->names_width = greater(card->names_width, text_block_size(row.name).x);
        values_width = greater(values_width, text_block_size(row.value).x);
        bottom = end;
    }
    double width = greater(title.x, card->names_width + PADDING + values_width);
    g_autoptr(GString) footer = g_string_new(NULL);
    if (card->count < facts->len)
        g_string_printf(footer, "and %zu more%s", facts->len - card->count,
                        card->is_pinned ? "    " : "");
    if (card->is_pinned)
        g_string_append(footer, "X: unpin    Ctrl+C: copy");
    if (footer->len > 0) {
        card->footer = hud_short_label(hud, footer->str, LABEL_SMALL, inner);
        width = greater(width, text_block_size(card->footer).x);
        bottom += title.y + card->is_pinned * 2 * LEADING;
    }
    card->size = (Vec){width + 2 * PADDING, bottom + PADDING - LEADING};
}

/* Below and to the right of the anchor, or else on its other side. */
static Box place_card(Card *card, Hud *hud, const Description *description, Box anchor, Box room)
{
    *card = (Card){.is_pinned = card->is_pinned};
    lay_out(card, hud, description, (Vec){room.right - room.left, room.bottom - room.top});
    Vec size = card->size;
    Vec at = {anchor.right + GAP, anchor.bottom + GAP};
    at.x = at.x + size.x > room.right ? anchor.left - GAP - size.x : at.x;
    at.y = at.y + size.y > room.bottom ? anchor.top - GAP - size.y : at.y;
    return hud_avoid_walker(
        hud, hud_keep_within((Box){at.x, at.y, at.x + size.x, at.y + size.y}, room), room);
}

/* Beside the list or, in a narrow window, below it. */
static Box room_clear_of(Box room, Box list)
{
    if (room.right - list.right >= NARROWEST_ROOM)
        room.left = list.right + PADDING;
    else if (list.left - room.left >= NARROWEST_ROOM)
        room.right = list.left - PADDING;
    else
        room.top = list.bottom + PADDING;
    return room;
}

static Box anchor_of(const InspectorContext *context, const Pick *pick, const Vec *pointer)
{
    if (pointer)
        return (Box){pointer->x, pointer->y, pointer->x, pointer->y};
    Transform place = context_in_points(context, pick->hit.place);
    Box box = transform_unit_bounds(&place);
    return (Box){round(box.left), round(box.top), round(box.right), round(box.top) - GAP};
}

void card_draw(const InspectorContext *context, const Pick *pick, const Vec *pointer, Box room,
               Box list)
{
    Hud *hud = context->hud;
    g_autoptr(Description) description = describe_pick(pick);
    Card card = {.is_pinned = !pointer};
    Box anchor = anchor_of(context, pick, pointer);
    Box box = place_card(&card, hud, description, anchor, room);
    if (boxes_meet(box, list))
        box = place_card(&card, hud, description, anchor, room_clear_of(room, list));
    double left = box.left + PADDING;
    hud_fill(hud, box, HUD_PANEL);
    hud_fill(hud, (Box){box.left, box.top, box.right, box.top + 2}, HUD_ACCENT);
    hud_write(hud, card.title, (Vec){left, box.top + PADDING}, HUD_ACCENT);
    for (size_t i = 0; i < card.count; i++) {
        const RowLayout *row = &card.rows[i];
        double top = box.top + row->top;
        if (row->has_divider)
            hud_fill(hud, (Box){left, top - 5, box.right - PADDING, top - 4}, DIVIDER);
        hud_write(hud, row->name, (Vec){left, top}, row->is_property ? PROPERTY : HUD_DIM);
        hud_write(hud, row->value, (Vec){left + card.names_width + PADDING, top}, HUD_BRIGHT);
    }
    if (card.footer)
        hud_write(hud, card.footer,
                  (Vec){left, box.bottom - PADDING - text_block_size(card.footer).y}, HUD_DIM);
}
