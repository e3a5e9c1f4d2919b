#include "viewer/hud.h"

static const double TEXT_SIZE = 13;
static const double SMALL_TEXT_SIZE = 11;
static const Vec TAG_MARGIN = {5, 2};

/* In a window of fewer points than this, everything shrinks, but only while it stays legible. */
static const Vec FULL_SIZE_ROOM = {400, 240};
static const double LEAST_SHRINK = 0.75;

static GHashTable *create_labels(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)text_block_free);
}

Hud *hud_create(void)
{
    Hud *hud = g_new0(Hud, 1);
    hud->labels = create_labels();
    hud->older_labels = create_labels();
    return hud;
}

void hud_free(Hud *hud)
{
    g_hash_table_unref(hud->labels);
    g_hash_table_unref(hud->older_labels);
    g_free(hud);
}

void hud_begin(Hud *hud, Stage *stage, double density)
{
    Size window = stage->frame.size;
    double fitting = lesser(window.width / FULL_SIZE_ROOM.x, window.height / FULL_SIZE_ROOM.y);
    double scale = CLAMP(fitting, density * LEAST_SHRINK, density);
    g_hash_table_remove_all(hud->older_labels);
    *hud = (Hud){stage,
                 scale,
                 {window.width / scale, window.height / scale},
                 hud->older_labels,
                 hud->labels};
}

static TextBlock *lay_out(const char *words, LabelStyle kind, double room)
{
    TextStyle style = {.size = kind == LABEL_SMALL ? SMALL_TEXT_SIZE : TEXT_SIZE,
                       .bold = kind == LABEL_BOLD,
                       .across = kind == LABEL_FLUSH_RIGHT ? ALIGN_END : ALIGN_START};
    TextBlock *block = text_block_create(words, &style);
    if (text_block_size(block).x <= room)
        return block;
    style.box.x = greater(room, TEXT_SIZE);
    style.wraps = true;
    text_block_free(block);
    return text_block_create(words, &style);
}

const TextBlock *hud_label(Hud *hud, const char *words, LabelStyle style, double room)
{
    g_autofree char *key = g_strdup_printf("%u %g %s", style, room, words);
    void *block = g_hash_table_lookup(hud->labels, key);
    if (block)
        return block;
    g_autofree void *older_key = NULL;
    if (!g_hash_table_steal_extended(hud->older_labels, key, &older_key, &block))
        block = lay_out(words, style, room);
    g_hash_table_insert(hud->labels, g_steal_pointer(&key), block);
    return block;
}

/* `end_share` is how many of the characters that are kept come from the end. */
static const TextBlock *cut_label(Hud *hud, const char *words, LabelStyle style, double room,
                                  double end_share)
{
    const TextBlock *block = hud_label(hud, words, style, INFINITY);
    int length = (int)g_utf8_strlen(words, -1);
    for (int kept = length; kept > 0 && text_block_size(block).x > room;) {
        kept = CLAMP(floor_to_int(kept * room / text_block_size(block).x), 0, kept - 1);
        int from_end = floor_to_int(kept * end_share);
        g_autofree char *start = g_utf8_substring(words, 0, kept - from_end);
        g_autofree char *cut =
            g_strconcat(start, "…", g_utf8_offset_to_pointer(words, length - from_end), NULL);
        block = hud_label(hud, cut, style, INFINITY);
    }
    return block;
}

const TextBlock *hud_short_label(Hud *hud, const char *words, LabelStyle style, double room)
{
    return cut_label(hud, words, style, room, 0);
}

const TextBlock *hud_abridged_label(Hud *hud, const char *words, LabelStyle style, double room)
{
    return cut_label(hud, words, style, room, 0.5);
}

void hud_write(const Hud *hud, const TextBlock *block, Vec at, Colour colour)
{
    Pen pen = pen_at(transform_onto(at.x * hud->scale, at.y * hud->scale, hud->scale, hud->scale));
    stage_figure(hud->stage, &pen, &(Figure){FIGURE_TEXT, .colour = colour, .text = block});
}

void hud_fill(const Hud *hud, Box box, Colour colour)
{
    Pen pen = pen_at(transform_onto(0, 0, hud->scale, hud->scale));
    stage_fill(hud->stage, &pen, box, colour);
}

void hud_line(const Hud *hud, Vec from, Vec to, double width, Colour colour)
{
    double length = vec_length(vec_subtract(to, from));
    if (!(length > 0))
        return;
    Vec along = vec_scale(vec_subtract(to, from), hud->scale / length);
    Pen pen = pen_at((Transform){along, {-along.y, along.x}, vec_scale(from, hud->scale)});
    double half = greater(width, 1 / hud->scale) / 2;
    stage_fill(hud->stage, &pen, (Box){-half, -half, length + half, half}, colour);
}

void hud_path(const Hud *hud, const Vec *points, size_t count, bool is_closed, Colour colour)
{
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i + !is_closed < count; i++)
            hud_line(hud, points[i], points[(i + 1) % count], pass ? 2 : 4,
                     pass ? colour : (Colour){0, 0, 0, (uint8_t)byte_multiply(colour.alpha, 150)});
}

Box hud_tag_box(const TextBlock *block, Vec centre)
{
    Vec half = vec_add(vec_scale(text_block_size(block), 0.5), TAG_MARGIN);
    return (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
}

void hud_tag(const Hud *hud, const TextBlock *block, Box box, Colour colour)
{
    Colour panel = HUD_PANEL;
    panel.alpha = 215;
    hud_fill(hud, box, panel);
    hud_write(hud, block, vec_add((Vec){box.left, box.top}, TAG_MARGIN), colour);
}

Box hud_keep_within(Box box, Box room)
{
    Vec by = {greater(lesser(0, room.right - box.right), room.left - box.left),
              greater(lesser(0, room.bottom - box.bottom), room.top - box.top)};
    return (Box){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

Box hud_avoid_walker(const Hud *hud, Box box, Box room)
{
    Box walker = hud->walker;
    if (!hud->has_walker || !boxes_meet(box, walker))
        return box;
    /* Opposite sides come first, since a panel that is just beside the walker moves with it. */
    Vec across = {room.left + room.right - box.left - box.right,
                  room.top + room.bottom - box.top - box.bottom};
    const Vec moves[] = {{across.x, 0},
                         {0, across.y},
                         across,
                         {walker.right + 1 - box.left, 0},
                         {walker.left - 1 - box.right, 0},
                         {0, walker.bottom + 1 - box.top},
                         {0, walker.top - 1 - box.bottom}};
    Box best = box;
    double most_shown = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        Vec by = moves[i];
        Box moved = {box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
        Box shown = box_intersect(moved, room);
        double area =
            round(greater(shown.right - shown.left, 0) * greater(shown.bottom - shown.top, 0));
        if (!boxes_meet(moved, walker) && area > most_shown) {
            best = moved;
            most_shown = area;
        }
    }
    return best;
}
