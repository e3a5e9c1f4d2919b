#include "export/diff_labels.h"

enum { MOST_LABELS_OF_AN_ENTRY = 24, MOST_LABELS = 200, MOST_STEPS_ASIDE = 8 };

/* The one object that all the entry's changes are to, or NULL. */
static const Item *object_of_entry(const Entry *entry)
{
    const Item *object = change_object(entry->changes->pdata[0]);
    for (guint i = 1; object && i < entry->changes->len; i++)
        if (change_object(entry->changes->pdata[i]) != object)
            return NULL;
    return object;
}

guint *labels_number_entries(const GArray *entries)
{
    g_autofree guint *numbers = g_new(guint, entries->len);
    guint count = 0;
    const Item *previous = NULL;
    for (guint i = 0; i < entries->len; i++) {
        const Item *object = object_of_entry(&g_array_index(entries, Entry, i));
        count += !object || object != previous;
        numbers[i] = count;
        previous = object;
    }
    return count > 1 ? g_steal_pointer(&numbers) : NULL;
}

/* The label that a new one at `at` would cover, or NULL. */
static const OutlineLabel *label_under(const GArray *labels, Vec at)
{
    for (guint i = 0; i < labels->len; i++) {
        const OutlineLabel *other = &g_array_index(labels, OutlineLabel, i);
        if (fabs(other->at.x - at.x) < LABEL_WIDTH && fabs(other->at.y - at.y) < LABEL_HEIGHT)
            return other;
    }
    return NULL;
}

/* A label stands on its outline's corner, or else in a row beside those that are there. */
static void add_label(GArray *labels, guint number, Vec corner, Size picture)
{
    double rightmost = picture.width - LABEL_WIDTH;
    OutlineLabel label = {
        number, {CLAMP(corner.x, 0, rightmost), CLAMP(corner.y, LABEL_HEIGHT, picture.height)}};
    double step =
        label.at.x + MOST_STEPS_ASIDE * LABEL_WIDTH <= rightmost ? LABEL_WIDTH : -LABEL_WIDTH;
    for (int steps = 0; steps <= MOST_STEPS_ASIDE; steps++) {
        const OutlineLabel *other = label_under(labels, label.at);
        if (!other)
            g_array_append_val(labels, label);
        if (!other || other->number == number)
            return;
        label.at.x = other->at.x + step;
    }
}

GArray *labels_place(const GArray *entries, const guint *numbers, const DiffSide sides[2],
                     const View views[2], int side)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(OutlineLabel));
    for (guint i = 0; i < entries->len && labels->len < MOST_LABELS; i++) {
        const GPtrArray *changes = g_array_index(entries, Entry, i).changes;
        guint most = labels->len + MOST_LABELS_OF_AN_ENTRY;
        for (guint j = 0; j < changes->len && labels->len < most; j++) {
            const Change *change = changes->pdata[j];
            int source = change->after ? side : 0; /* both pictures outline what was removed */
            OutlineExtent extent = outlines_locate(change, &sides[source], &views[source], NULL);
            if (extent.exists)
                add_label(labels, numbers[i], extent.corner, views[side].size);
        }
    }
    return labels;
}
