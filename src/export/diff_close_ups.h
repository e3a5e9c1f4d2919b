/* Sorts a level's changes into a few groups that lie near each other, and draws each group. */
#pragma once

#include "export/diff_marks.h"

typedef struct {
    GArray *changes;            /* of Change: shallow copies, in their first order */
    const Alignment *alignment; /* of their map or level */
    Box box;                    /* in the new scene's pixels */
    bool is_overview;           /* of a whole level, for the changes that have no outline */
    GHashTable *layers;         /* those to show even if they are hidden */
} CloseUp;

/* A new GArray of CloseUp that has each change once. At least one side must have a scene. */
GArray *close_ups_find(const GArray *changes, const DiffSide sides[2]);

/* Each has the same size. */
typedef struct {
    Image *art[2], *outlines[2]; /* before and after */
    View views[2];               /* where each side lies in them */
} CloseUpPictures;

/* Fails if the view is past a limit. The caller releases the pictures in any case. Several threads
 * may draw from the same sides. */
bool close_up_draw(const CloseUp *close_up, const DiffSide sides[2], CloseUpPictures *pictures,
                   GError **error);
void close_up_pictures_release(CloseUpPictures *pictures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CloseUpPictures, close_up_pictures_release)
