#include "scene/name.h"

#include <glib.h>
#include <string.h>

const char NAME_SELF[] = "self";
const char NAME_OTHER[] = "other";
const char NAME_POINTER[] = "pointer";
const char NAME_SOLID[] = "solid";
const char NAME_WALK_WALL[] = "walk-wall";
const char NAME_WALK_PLATFORM[] = "walk-platform";
const char NAME_WALK_LADDER[] = "walk-ladder";
const char NAME_WALK_AREA[] = "walk-area";

Name name_intern(const char *text)
{
    static const Name built_in[] = {NAME_SELF,        NAME_OTHER,     NAME_POINTER,
                                    NAME_SOLID,       NAME_WALK_WALL, NAME_WALK_PLATFORM,
                                    NAME_WALK_LADDER, NAME_WALK_AREA};
    if (!text || !*text)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        if (strcmp(text, built_in[i]) == 0)
            return built_in[i];

    /* Not g_intern_string, whose memory grows with the square of the number of strings. */
    static GMutex mutex;
    static GStringChunk *names;
    g_mutex_lock(&mutex);
    names = names ? names : g_string_chunk_new(4096);
    Name name = g_string_chunk_insert_const(names, text);
    g_mutex_unlock(&mutex);
    return name;
}
