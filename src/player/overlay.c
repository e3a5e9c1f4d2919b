#include "player/overlay.h"

#include <string.h>

#include "player/shortcuts.h"

enum { PADDING = 10, MOST_BANNER_FAULTS = 3 };

static const double TEXT_SIZE = 13;

/* In a window of fewer points than this, everything shrinks, but only while it stays legible. */
static const Vec FULL_SIZE_ROOM = {400, 240};
static const double LEAST_SHRINK = 0.75;

static const Colour PANEL = {20, 20, 28, 246};
static const Colour BANNER = {150, 24, 36, 244};
static const Colour BRIGHT = {250, 250, 250, 255};
static const Colour DIM = {235, 205, 205, 255};
static const Colour ACCENT = {250, 210, 60, 255};

typedef enum {
    LABEL_ERRORS, /* one slot for each length of the list */
    LABEL_ADVICE = LABEL_ERRORS + MOST_BANNER_FAULTS,
    LABEL_NOTICE,
    LABEL_STATUS,
    LABEL_KEYS,
    LABEL_MEANINGS,
    LABEL_COUNT
} Slot;

/* Laying out text is slow, so each label is kept until its words or its room change. */
struct Overlay {
    struct {
        TextBlock *block;
        double room;
    } labels[LABEL_COUNT];
};

Overlay *overlay_create(void)
{
    return g_new0(Overlay, 1);
}

void overlay_free(Overlay *overlay)
{
    for (Slot slot = 0; slot < LABEL_COUNT; slot++)
        text_block_free(overlay->labels[slot].block);
    g_free(overlay);
}

/* It wraps if it is wider than `room`. */
static const TextBlock *label(Overlay *overlay, Slot slot, const char *words, double room)
{
    TextBlock **block = &overlay->labels[slot].block;
    if (*block && overlay->labels[slot].room == room &&
        strcmp(text_block_content(*block), words) == 0)
        return *block;
    overlay->labels[slot].room = room;
    TextStyle style = {.size = TEXT_SIZE, .across = slot == LABEL_KEYS ? ALIGN_END : ALIGN_START};
    text_block_free(*block);
    *block = text_block_create(words, &style);
    if (text_block_size(*block).x > room) {
        style.box.x = greater(room, TEXT_SIZE);
        style.wraps = true;
        text_block_free(*block);
        *block = text_block_create(words, &style);
    }
    return *block;
}

static void write_at(Stage *stage, const Pen *pen, const TextBlock *block, Vec at, Colour colour)
{
    Transform place = transform_onto(at.x, at.y, 1, 1);
    Pen moved = pen_at(transform_compose(&pen->transform, &place));
    stage_figure(stage, &moved, &(Figure){FIGURE_TEXT, .colour = colour, .text = block});
}

static char *list_errors(const Faults *faults, size_t most)
{
    GString *lines = g_string_new(NULL);
    size_t listed = 0;
    for (size_t i = 0; i < faults_count(faults) && listed < most; i++) {
        const Fault *fault = faults_get(faults, i);
        if (fault->severity != SEVERITY_ERROR)
            continue;
        /* The folders would push the cause out of sight; stderr has them. */
        g_autofree char *line = fault_format_briefly(fault);
        g_string_append_printf(lines, "%s%s", listed++ ? "\n" : "", line);
    }
    if (faults_count_of(faults, SEVERITY_ERROR) > listed)
        g_string_append_printf(lines, "\nand %zu more",
                               faults_count_of(faults, SEVERITY_ERROR) - listed);
    return g_string_free(lines, FALSE);
}

/* As many errors as fit in a third of the window, but at least one. */
static const TextBlock *errors_that_fit(Overlay *overlay, const Faults *faults, Vec room)
{
    for (unsigned most = MOST_BANNER_FAULTS;; most--) {
        g_autofree char *errors = list_errors(faults, most);
        const TextBlock *block =
            label(overlay, (Slot)(LABEL_ERRORS + most - 1), errors, room.x - 2 * PADDING);
        if (most == 1 || text_block_size(block).y <= room.y / 3 - 2 * PADDING)
            return block;
    }
}

static void draw_banner(Overlay *overlay, Stage *stage, const Pen *pen, Vec room,
                        const OverlayContent *content)
{
    const char *advice = !content->scene     ? "Waiting for the next save."
                         : content->is_stale ? "Showing the last good save."
                                             : "Showing the rest of the level.";
    const TextBlock *first = errors_that_fit(overlay, content->faults, room);
    const TextBlock *second = label(overlay, LABEL_ADVICE, advice, room.x - 2 * PADDING);
    double middle = PADDING + text_block_size(first).y + 2;
    stage_fill(stage, pen, (Box){0, 0, room.x, middle + text_block_size(second).y + PADDING},
               BANNER);
    write_at(stage, pen, first, (Vec){PADDING, PADDING}, BRIGHT);
    write_at(stage, pen, second, (Vec){PADDING, middle}, DIM);
}

/* In the bottom corner of `room`. Returns the height that is left above it. */
static double draw_line(Stage *stage, const Pen *pen, Vec room, const TextBlock *block)
{
    Vec size = text_block_size(block);
    Box panel = {room.x - size.x - 3 * PADDING, room.y - size.y - 2 * PADDING, room.x - PADDING,
                 room.y - PADDING};
    stage_fill(stage, pen, panel, PANEL);
    write_at(stage, pen, block, (Vec){panel.left + PADDING, panel.top + PADDING / 2.0}, BRIGHT);
    return panel.top + PADDING / 2.0;
}

static void draw_keys(Overlay *overlay, Stage *stage, const OverlayContent *content)
{
    g_autoptr(GString) keys = g_string_new("Drag\nWheel");
    g_autoptr(GString) meanings = g_string_new("Pan\nZoom about the pointer");
    shortcuts_list(content->scene, keys, meanings);
    const TextBlock *left = label(overlay, LABEL_KEYS, keys->str, INFINITY);
    const TextBlock *right = label(overlay, LABEL_MEANINGS, meanings->str, INFINITY);

    const double margin = 2 * PADDING;
    Vec size = {text_block_size(left).x + text_block_size(right).x + 3 * margin,
                text_block_size(left).y + 2 * margin};
    Size window = stage->frame.size;
    double scale = lesser(content->density, lesser(window.width / (size.x + margin),
                                                   window.height / (size.y + margin)));
    Pen pen = pen_at(transform_onto((window.width - size.x * scale) / 2,
                                    (window.height - size.y * scale) / 2, scale, scale));
    stage_fill(stage, &pen, (Box){0, 0, size.x, size.y}, PANEL);
    write_at(stage, &pen, left, (Vec){margin, margin}, ACCENT);
    write_at(stage, &pen, right, (Vec){text_block_size(left).x + 2 * margin, margin}, BRIGHT);
}

void overlay_draw(Overlay *overlay, Stage *stage, const OverlayContent *content)
{
    Size window = stage->frame.size;
    double fitting = lesser(window.width / FULL_SIZE_ROOM.x, window.height / FULL_SIZE_ROOM.y);
    double scale = CLAMP(fitting, content->density * LEAST_SHRINK, content->density);
    Pen pen = pen_at(transform_onto(0, 0, scale, scale));
    Vec room = {window.width / scale, window.height / scale};
    if (faults_first_error(content->faults))
        draw_banner(overlay, stage, &pen, room, content);
    double width = room.x - 4 * PADDING;
    if (content->status)
        room.y = draw_line(stage, &pen, room, label(overlay, LABEL_STATUS, content->status, width));
    if (content->notice)
        draw_line(stage, &pen, room, label(overlay, LABEL_NOTICE, content->notice, width));
    if (content->lists_keys)
        draw_keys(overlay, stage, content);
}
