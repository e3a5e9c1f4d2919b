#include "scene/store.h"

typedef struct {
    void *thing;
    GDestroyNotify release;
} Belonging;

struct Store {
    GStringChunk *strings;
    GArray *belongings;
};

static void release_belonging(void *data)
{
    Belonging *belonging = data;
    belonging->release(belonging->thing);
}

Store *store_create(void)
{
    Store *store = g_new(Store, 1);
    store->strings = g_string_chunk_new(256);
    store->belongings = g_array_new(FALSE, FALSE, sizeof(Belonging));
    g_array_set_clear_func(store->belongings, release_belonging);
    return store;
}

void store_free(Store *store)
{
    g_array_unref(store->belongings);
    g_string_chunk_free(store->strings);
    g_free(store);
}

void *store_own(Store *store, void *thing, GDestroyNotify release)
{
    Belonging belonging = {thing, release};
    g_array_append_val(store->belongings, belonging);
    return thing;
}

const char *store_string(Store *store, const char *text)
{
    return g_string_chunk_insert(store->strings, text);
}
