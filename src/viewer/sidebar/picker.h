/* What the lists of the sidebar share: a title, a field to type in, and rows that scroll. It knows
 * only how many rows there are. The mouse acts on it as it was last drawn, and all is in points. */
#pragma once

#include "base/input.h"
#include "viewer/hud.h"

enum { PICKER_TITLE_HEIGHT = 34, PICKER_FOOTER_HEIGHT = 36 };

typedef struct {
    GString *text;
    bool has_focus;
    int count;
    int selected;     /* -1 for none */
    int first;        /* the row at the top */
    bool must_reveal; /* the selected row is to be scrolled into view when it is next drawn */
    bool drags_bar;
    Vec pointer;

    double row_height; /* the least; rows are spread out to fill the panel */
    Box panel, field, rows;
    int whole_rows; /* that fit */
} Picker;

typedef enum {
    PICKER_NOTHING,
    PICKER_EDITED,
    PICKER_MOVED, /* to another row, by a key */
    PICKER_CLICKED,
    PICKER_ENTERED, /* this and the next end the typing */
    PICKER_CANCELLED,
} PickerAction;

Picker picker_start(double row_height);
void picker_release(Picker *picker);

/* Selects the row, or none for -1, and scrolls to it. */
void picker_select(Picker *picker, int row);

void picker_type(Picker *picker, const char *text);
PickerAction picker_press(Picker *picker, int32_t symbol);
PickerAction picker_point(Picker *picker, const InputEvent *event, Vec pointer);

/* The words that were typed, in the form that picker_matches takes. The caller frees them. */
char **picker_words(const Picker *picker);

/* Text without letter case or accents, for matching. The caller frees it. */
char *picker_fold(const char *text);
bool picker_matches(char *const *words, const char *folded);

/* Draws all but the content of the rows and of the footer. `prompt` stands in an empty field. With
 * a NULL title, it draws only the bare panel. */
void picker_draw(Picker *picker, Hud *hud, Box panel, const char *title, const char *summary,
                 const char *prompt);

/* The rows in view are those from `first` up to this one. */
int picker_end(const Picker *picker);

/* The part of a row that its content may use, which is `row_height` high. */
Box picker_row_box(const Picker *picker, int row);
