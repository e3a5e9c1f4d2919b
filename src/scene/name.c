#include "scene/name.h"

#include <glib.h>

const char NAME_SELF[] = "self";
const char NAME_OTHER[] = "other";
const char NAME_POINTER[] = "pointer";
const char NAME_SOLID[] = "solid";
const char NAME_IDLE[] = "idle";
const char NAME_WALK[] = "walk";
const char NAME_JUMP[] = "jump";
const char NAME_CLIMB[] = "climb";
const char NAME_WALK_WALL[] = "walk-wall";
const char NAME_WALK_PLATFORM[] = "walk-platform";
const char NAME_WALK_LADDER[] = "walk-ladder";
const char NAME_WALK_AREA[] = "walk-area";
const char NAME_WALK_NEIGHBOUR[] = "walk-neighbour";
const char NAME_WALK_HAZARD[] = "walk-hazard";
const char NAME_WALK_PICKUP[] = "walk-pickup";

enum { PERMANENT = G_MAXINT };

/* The count for each name. Not g_intern_string, whose memory is quadratic in their number. */
static GHashTable *hold_counts;
static GMutex mutex;

/* Adds `change` to the name's hold count. Only a positive change can create a name. */
static Name look_up(const char *text, int change)
{
    static const Name built_in[] = {NAME_SELF,        NAME_OTHER,     NAME_POINTER,
                                    NAME_SOLID,       NAME_WALK_WALL, NAME_WALK_PLATFORM,
                                    NAME_WALK_LADDER, NAME_WALK_AREA, NAME_WALK_HAZARD,
                                    NAME_WALK_PICKUP, NAME_IDLE,      NAME_WALK,
                                    NAME_JUMP,        NAME_CLIMB,     NAME_WALK_NEIGHBOUR};
    if (!text || !*text)
        return NULL;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    if (!hold_counts) {
        hold_counts = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
            g_hash_table_insert(hold_counts, (void *)built_in[i], GINT_TO_POINTER(PERMANENT));
    }
    void *name = NULL;
    void *stored = NULL;
    if (!g_hash_table_lookup_extended(hold_counts, text, &name, &stored) && change > 0)
        name = g_strdup(text);
    int count = GPOINTER_TO_INT(stored);
    if (change == 0 || count == PERMANENT)
        return name;
    count = change == PERMANENT ? change : count + change;
    g_assert(count >= 0); /* or it was released more often than held */
    if (count > 0) {
        g_hash_table_insert(hold_counts, name, GINT_TO_POINTER(count));
        return name;
    }
    g_hash_table_remove(hold_counts, name);
    g_free(name);
    return NULL;
}

Name name_intern(const char *text)
{
    return look_up(text, PERMANENT);
}

Name name_hold(const char *text)
{
    return look_up(text, 1);
}

void name_release(Name name)
{
    look_up(name, -1);
}

Name name_find(const char *text)
{
    return look_up(text, 0);
}
