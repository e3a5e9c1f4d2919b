#include "viewer/sidebar/picker.h"

#include <string.h>

enum { PADDING = HUD_PADDING, FIELD_HEIGHT = 26, BAR_REACH = 12, SHORTEST_BAR = 20 };
enum { ROWS_A_NOTCH = 3, MOST_TYPED_BYTES = 200 };

static const Colour GROUND = {26, 26, 35, 255};
static const Colour FIELD = {14, 14, 19, 255};
static const Colour EDGE = {62, 64, 80, 255};

Picker picker_start(double row_height)
{
    return (Picker){g_string_new(NULL), .selected = -1, .pointer = {-1, -1},
                    .row_height = row_height};
}

void picker_release(Picker *picker)
{
    g_string_free(picker->text, TRUE);
}

void picker_select(Picker *picker, int row)
{
    g_assert(row >= -1 && row < picker->count);
    picker->selected = row;
    picker->must_reveal = row >= 0;
}

void picker_type(Picker *picker, const char *text)
{
    if (g_utf8_validate(text, -1, NULL) && picker->text->len + strlen(text) <= MOST_TYPED_BYTES)
        g_string_append(picker->text, text);
}

static bool is_key(int32_t symbol, const char *name)
{
    return symbol == key_symbol_from_name(name);
}

PickerAction picker_press(Picker *picker, int32_t symbol)
{
    GString *text = picker->text;
    if (is_key(symbol, "Backspace") && text->len > 0) {
        g_string_truncate(text, (size_t)(g_utf8_prev_char(text->str + text->len) - text->str));
        return PICKER_EDITED;
    }
    if (is_key(symbol, "Escape")) {
        g_string_truncate(text, 0);
        picker->has_focus = false;
        return PICKER_CANCELLED;
    }
    if (picker->count == 0)
        return PICKER_NOTHING;
    if (is_key(symbol, "Return") || is_key(symbol, "Keypad Enter")) {
        picker_select(picker, MAX(picker->selected, 0));
        picker->has_focus = false;
        return PICKER_ENTERED;
    }
    int step = is_key(symbol, "Down") - is_key(symbol, "Up") +
               (is_key(symbol, "PageDown") - is_key(symbol, "PageUp")) * picker->whole_rows;
    if (step == 0)
        return PICKER_NOTHING;
    picker_select(picker, CLAMP(picker->selected + step, 0, picker->count - 1));
    return PICKER_MOVED;
}

static void scroll_to(Picker *picker, int first)
{
    picker->first = MAX(0, MIN(first, picker->count - picker->whole_rows));
}

int picker_end(const Picker *picker)
{
    return MIN(picker->count, picker->first + picker->whole_rows);
}

static double row_pitch(const Picker *picker)
{
    return greater(picker->row_height,
                   (picker->rows.bottom - picker->rows.top) / picker->whole_rows);
}

static Box whole_row(const Picker *picker, int row)
{
    double top = picker->rows.top + (row - picker->first) * row_pitch(picker);
    return (Box){picker->rows.left, round(top), picker->rows.right, round(top + row_pitch(picker))};
}

Box picker_row_box(const Picker *picker, int row)
{
    Box box = whole_row(picker, row);
    box.top = round(box_centre(box).y - picker->row_height / 2);
    box.bottom = box.top + picker->row_height;
    return box;
}

/* -1 if there is none. */
static int row_under_pointer(const Picker *picker)
{
    if (!hud_box_holds(picker->rows, picker->pointer))
        return -1;
    int row =
        picker->first + floor_to_int((picker->pointer.y - picker->rows.top) / row_pitch(picker));
    return row < picker_end(picker) ? row : -1;
}

PickerAction picker_point(Picker *picker, const InputEvent *event, Vec pointer)
{
    Box rows = picker->rows;
    bool is_click = event->kind == INPUT_PRESS && event->key == KEY_MOUSE_LEFT;
    picker->pointer = pointer;
    if (event->kind == INPUT_WHEEL)
        scroll_to(picker, picker->first - floor_to_int(event->wheel.y * ROWS_A_NOTCH));
    if (is_click || event->kind == INPUT_RELEASE)
        picker->drags_bar = is_click && picker->count > picker->whole_rows &&
                            hud_box_holds(rows, pointer) && pointer.x >= rows.right - BAR_REACH;
    if (picker->drags_bar) {
        double share = (pointer.y - rows.top) / (rows.bottom - rows.top);
        scroll_to(picker, floor_to_int(share * picker->count - picker->whole_rows / 2.0));
        return PICKER_NOTHING;
    }
    if (!is_click)
        return PICKER_NOTHING;
    picker->has_focus = hud_box_holds(picker->field, pointer);
    if (row_under_pointer(picker) < 0)
        return PICKER_NOTHING;
    picker_select(picker, row_under_pointer(picker));
    return PICKER_CLICKED;
}

char *picker_fold(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *caseless = g_utf8_casefold(valid, -1);
    g_autofree char *apart = g_utf8_normalize(caseless, -1, G_NORMALIZE_ALL);
    GString *folded = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at))
        if (g_unichar_type(g_utf8_get_char(at)) != G_UNICODE_NON_SPACING_MARK)
            g_string_append_unichar(folded, g_utf8_get_char(at));
    return g_string_free(folded, FALSE);
}

char **picker_words(const Picker *picker)
{
    g_autofree char *folded = picker_fold(picker->text->str);
    return g_strsplit(g_strstrip(folded), " ", -1);
}

bool picker_matches(char *const *words, const char *folded)
{
    for (; *words; words++)
        if (!strstr(folded, *words))
            return false;
    return true;
}

static void draw_field(const Picker *picker, Hud *hud, const char *prompt)
{
    Box field = picker->field;
    double room = field.right - field.left - 16;
    hud_fill(hud, field, picker->has_focus ? HUD_ACCENT : EDGE);
    hud_fill(hud, hud_box_grown(field, -1), FIELD);

    /* Of a text that is too long, the end shows, since that is where the typing is. */
    const char *shown = picker->text->str;
    while (*shown && text_block_size(hud_label(hud, shown, LABEL_PLAIN, INFINITY)).x > room)
        shown = g_utf8_next_char(shown);
    const TextBlock *label = hud_short_label(hud, *shown ? shown : prompt, LABEL_PLAIN, room);
    Vec at = {field.left + 8, field.top + 5};
    hud_write(hud, label, at, *shown ? HUD_BRIGHT : HUD_DIM);
    double caret = at.x + (*shown ? text_block_size(label).x : -2);
    if (picker->has_focus)
        hud_fill(hud, (Box){caret, at.y, caret + 1, field.bottom - 5}, HUD_ACCENT);
}

static void draw_bar(const Picker *picker, Hud *hud)
{
    Box rows = picker->rows;
    double height = rows.bottom - rows.top;
    double length = greater(height * picker->whole_rows / picker->count, SHORTEST_BAR);
    double top =
        rows.top + (height - length) * picker->first / (picker->count - picker->whole_rows);
    hud_fill(hud, (Box){rows.right - 6, top, rows.right - 2, top + length},
             picker->drags_bar ? HUD_BRIGHT : HUD_DIM);
}

static void lay_out(Picker *picker, Box panel)
{
    double top = panel.top + PICKER_TITLE_HEIGHT;
    picker->panel = panel;
    picker->field = (Box){panel.left + PADDING, top, panel.right - PADDING, top + FIELD_HEIGHT};
    picker->rows = (Box){panel.left + 1, picker->field.bottom + 6, panel.right,
                         panel.bottom - PICKER_FOOTER_HEIGHT};
    picker->whole_rows =
        MAX(1, floor_to_int((picker->rows.bottom - picker->rows.top) / picker->row_height));
    bool is_out_of_view =
        picker->selected < picker->first || picker->selected >= picker_end(picker);
    scroll_to(picker, picker->must_reveal && is_out_of_view
                          ? picker->selected - picker->whole_rows / 2
                          : picker->first);
    picker->must_reveal = false;
}

void picker_draw(Picker *picker, Hud *hud, Box panel, const char *title, const char *summary,
                 const char *prompt)
{
    lay_out(picker, panel);
    hud_fill(hud, panel, GROUND);
    hud_fill(hud, (Box){panel.left, panel.top, panel.left + 1, panel.bottom}, EDGE);
    if (!title)
        return;
    double room = panel.right - panel.left - 2 * PADDING;
    const TextBlock *note = hud_short_label(hud, summary, LABEL_SMALL, room * 2 / 3);
    double note_width = text_block_size(note).x;
    hud_write(hud, hud_short_label(hud, title, LABEL_BOLD, room - note_width - PADDING),
              (Vec){panel.left + PADDING, panel.top + PADDING}, HUD_ACCENT);
    hud_write(hud, note, (Vec){panel.right - PADDING - note_width, panel.top + PADDING + 2},
              HUD_DIM);
    draw_field(picker, hud, prompt);
    hud_fill(hud, (Box){panel.left, picker->rows.bottom, panel.right, picker->rows.bottom + 1},
             EDGE);

    if (picker->selected >= picker->first && picker->selected < picker_end(picker))
        hud_fill(hud, whole_row(picker, picker->selected), HUD_SELECTED);
    if (row_under_pointer(picker) >= 0 && !picker->drags_bar)
        hud_fill(hud, whole_row(picker, row_under_pointer(picker)), HUD_HOVERED);
    if (picker->count > picker->whole_rows)
        draw_bar(picker, hud);
}
