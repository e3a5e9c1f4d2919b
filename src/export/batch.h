/* The work of `diorama render`: a task for each level, first planned and then drawn. */
#pragma once

#include "base/fault.h"
#include "export/settings.h"

typedef struct Gallery Gallery;

typedef struct {
    char *input, *output;
    char *name; /* the output's path below the folder, less ".png"; NULL for a single picture */
    bool is_from_folder; /* it was found by searching one */

    /* The result. */
    Faults *faults;
    bool is_drawn;
    bool has_only_shown_errors; /* errors in hidden things have been made warnings */
    Size size;
    int64_t bytes;
} Task;

/* An array of Task, or NULL if two would share a picture. Sets `*is_complete` to false, with a
 * message, if an input has to be left out. */
GArray *plan_tasks(const RenderSettings *settings, bool *is_complete, GError **error);

/* The picture of that frame: "a.png" gives "a3.png". The caller frees it. */
char *plan_frame_path(const RenderSettings *settings, const char *output, int64_t frame);

/* Draws the tasks on every core, reports on stderr, and fills in each result. A failure does not
 * stop the rest. After an interruption, a task that never started has NULL for its faults.
 * `gallery` may be NULL. */
void batch_run(const RenderSettings *settings, GArray *tasks, Gallery *gallery);
