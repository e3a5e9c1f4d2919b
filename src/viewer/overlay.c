#include "viewer/overlay.h"

enum { PADDING = HUD_PADDING, MOST_BANNER_FAULTS = 3 };

static const Colour BANNER = {150, 24, 36, 244};
static const Colour ADVICE = {235, 205, 205, 255};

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
static const TextBlock *errors_that_fit(Hud *hud, const Faults *faults)
{
    for (unsigned most = MOST_BANNER_FAULTS;; most--) {
        g_autofree char *errors = list_errors(faults, most);
        const TextBlock *block = hud_label(hud, errors, LABEL_PLAIN, hud->room.x - 2 * PADDING);
        if (most == 1 || text_block_size(block).y <= hud->room.y / 3 - 2 * PADDING)
            return block;
    }
}

/* What is left of the room above or below a panel, whichever is more. */
static Box room_past(Box room, Box panel)
{
    if (panel.top - room.top < room.bottom - panel.bottom)
        room.top = panel.bottom;
    else
        room.bottom = panel.top;
    return room;
}

/* This and the next return the room that they leave. */
static Box draw_banner(Hud *hud, Box room, const OverlayContent *content)
{
    const char *advice = !content->has_scene ? "Waiting for the next save."
                         : content->is_stale ? "Showing the last good save."
                                             : "Showing the rest of the level.";
    const TextBlock *first = errors_that_fit(hud, content->faults);
    const TextBlock *second = hud_label(hud, advice, LABEL_PLAIN, hud->room.x - 2 * PADDING);
    double middle = PADDING + text_block_size(first).y + 2;
    double height = middle + text_block_size(second).y + PADDING;
    Box banner = hud_avoid_walker(hud, (Box){0, 0, hud->room.x, height}, room);
    hud_fill(hud, banner, BANNER);
    hud_write(hud, first, (Vec){banner.left + PADDING, banner.top + PADDING}, HUD_BRIGHT);
    hud_write(hud, second, (Vec){banner.left + PADDING, banner.top + middle}, ADVICE);
    return room_past(room, banner);
}

/* In the bottom right corner, unless the walker is there. */
static Box draw_line(Hud *hud, Box room, const char *words)
{
    const TextBlock *block = hud_label(hud, words, LABEL_PLAIN, hud->room.x - 4 * PADDING);
    Vec size = text_block_size(block);
    Box inner = hud_box_grown(room, -PADDING);
    Box panel = {inner.right - size.x - 2 * PADDING, inner.bottom - size.y - PADDING, inner.right,
                 inner.bottom};
    panel = hud_avoid_walker(hud, panel, inner);
    hud_fill(hud, panel, HUD_PANEL);
    hud_write(hud, block, (Vec){panel.left + PADDING, panel.top + PADDING / 2.0}, HUD_BRIGHT);
    return room_past(room, hud_box_grown(panel, -PADDING / 2.0));
}

Box overlay_draw_messages(Hud *hud, const OverlayContent *content)
{
    Box rest = {0, 0, hud->room.x, hud->room.y};
    if (faults_first_error(content->faults))
        rest = draw_banner(hud, rest, content);
    if (content->status)
        rest = draw_line(hud, rest, content->status);
    if (content->notice)
        rest = draw_line(hud, rest, content->notice);
    return rest;
}

enum { KEYS_MARGIN = 3 * PADDING / 2 };

typedef struct {
    const TextBlock *keys, *meanings;
    Vec size;
} KeyColumn;

/* `mouse` and `uses` are its first lines. */
static KeyColumn lay_out_keys(Hud *hud, const Scene *scene, KeyLayout layout, Command first,
                              Command end, const char *mouse, const char *uses)
{
    g_autoptr(GString) keys = g_string_new(mouse);
    g_autoptr(GString) meanings = g_string_new(uses);
    shortcuts_list(scene, layout, first, end, keys, meanings);
    KeyColumn column = {hud_label(hud, keys->str, LABEL_FLUSH_RIGHT, INFINITY),
                        hud_label(hud, meanings->str, LABEL_PLAIN, INFINITY)};
    Vec size = text_block_size(column.keys);
    column.size = (Vec){size.x + PADDING + text_block_size(column.meanings).x + 2 * KEYS_MARGIN,
                        size.y + 2 * KEYS_MARGIN};
    return column;
}

/* Sets where the two columns start, in pixels, so that both are clear of the walker: one at each
 * side of it or both at one side, whichever lets them be larger. Returns their scale. */
static double part_for_walker(const Hud *hud, const KeyColumn columns[2], double most,
                              double lefts[2])
{
    double first = columns[0].size.x;
    double second = columns[1].size.x;
    double left = hud->walker.left * hud->scale;
    double right = hud->walker.right * hud->scale;
    double beyond = hud->stage->frame.size.width - right;
    double apart = lesser(most, lesser(left / first, beyond / second));
    double together = lesser(most, greater(left, beyond) / (first + second));
    if (apart > together) {
        lefts[0] = left - first * apart;
        lefts[1] = right;
        return apart;
    }
    lefts[0] = left > beyond ? left - (first + second) * together : right;
    lefts[1] = lefts[0] + first * together;
    return together;
}

void overlay_draw_keys(Hud *hud, const Scene *scene, KeyLayout layout)
{
    const KeyColumn columns[] = {
        lay_out_keys(hud, scene, layout, COMMAND_NONE, COMMAND_INSPECT, "Drag\nWheel",
                     "Pan\nZoom at the pointer"),
        lay_out_keys(hud, scene, layout, COMMAND_INSPECT, COMMAND_COUNT, "Right drag", "Measure")};
    Vec size = {columns[0].size.x + columns[1].size.x,
                greater(columns[0].size.y, columns[1].size.y)};

    /* The whole list shrinks if it must. */
    Size window = hud->stage->frame.size;
    double scale = lesser(hud->scale, lesser(window.width / (size.x + KEYS_MARGIN),
                                             window.height / (size.y + KEYS_MARGIN)));
    Vec corner = {(window.width - size.x * scale) / 2, (window.height - size.y * scale) / 2};
    double lefts[] = {corner.x, corner.x + columns[0].size.x * scale};
    Transform to_points = transform_onto(0, 0, 1 / hud->scale, 1 / hud->scale);
    Box whole = {corner.x, corner.y, window.width - corner.x, window.height - corner.y};
    if (hud->has_walker && boxes_meet(transform_box(&to_points, whole), hud->walker))
        scale = greater(part_for_walker(hud, columns, scale, lefts), scale / 4);

    Hud fitted = *hud;
    fitted.scale = scale;
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        Vec at = {lefts[i] / scale, (window.height / scale - size.y) / 2};
        hud_fill(&fitted, (Box){at.x, at.y, at.x + columns[i].size.x, at.y + size.y}, HUD_PANEL);
        at = vec_add(at, (Vec){KEYS_MARGIN, KEYS_MARGIN});
        hud_write(&fitted, columns[i].keys, at, HUD_ACCENT);
        at.x += text_block_size(columns[i].keys).x + PADDING;
        hud_write(&fitted, columns[i].meanings, at, HUD_BRIGHT);
    }
}
