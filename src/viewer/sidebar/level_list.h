/* The levels of a folder, as the sidebar lists them. It reads no file: its owner tells it what
 * there is, and fetches the thumbnails that it lacks. A level's name is its path in the folder. */
#pragma once

#include "viewer/shortcuts.h"
#include "viewer/sidebar/picker.h"

typedef struct {
    char *name, *folded_name;
    bool is_checked;
    size_t errors, warnings;
    Image *thumbnail;   /* NULL if it has none, or none yet */
    bool has_thumbnail; /* it is up to date, or the level cannot be drawn */
} ListedLevel;

typedef struct {
    Picker picker;
    char *title;         /* NULL until the names have come */
    GPtrArray *levels;   /* of ListedLevel */
    GHashTable *by_name; /* which owns them */
    GPtrArray *matches;  /* the rows: those that pass the filter */
    char *current;       /* the name of the level in the window, or NULL */
    bool follows_saves, can_go_back;
    Size thumbnail_size; /* in pixels, as it was last drawn */
} LevelList;

LevelList *level_list_create(void);
void level_list_free(LevelList *list);

/* Forgets the folder, until level_list_set_names. */
void level_list_clear(LevelList *list);

/* Keeps what is known of the levels that stay. `names` is NULL-ended. */
void level_list_set_names(LevelList *list, const char *title, char *const *names);
void level_list_set_current(LevelList *list, const char *name);

/* Each ignores a name that is not listed. The image may be NULL, and the list takes a reference. */
void level_list_set_faults(LevelList *list, const char *name, size_t errors, size_t warnings);
void level_list_set_thumbnail(LevelList *list, const char *name, Image *thumbnail);
void level_list_note_change(LevelList *list, const char *name);

/* The names of the rows in view that need a thumbnail. The array borrows them. */
GPtrArray *level_list_lacking_thumbnails(const LevelList *list);

/* Call when the typed text has changed. */
void level_list_filter(LevelList *list);

/* The name that many rows after the current level, going round at the ends. NULL if no rows. */
const char *level_list_step(const LevelList *list, int rows);

/* In level_panel.c. The first gives the command of the button under the pointer, if any. */
Command level_panel_button(const LevelList *list);
void level_panel_draw(LevelList *list, Hud *hud, Box panel);

enum { LEVEL_ROW_HEIGHT = 56 };
