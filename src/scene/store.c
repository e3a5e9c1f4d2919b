#include "scene/store.h"

typedef struct {
    void *thing;
    GDestroyNotify release;
} StoreItem;

struct Store {
    GStringChunk *strings;
    GArray *items;
};

static void release_item(void *data)
{
    StoreItem *item = data;
    item->release(item->thing);
}

Store *store_create(void)
{
    Store *store = g_new(Store, 1);
    store->strings = g_string_chunk_new(256);
    store->items = g_array_new(FALSE, FALSE, sizeof(StoreItem));
    g_array_set_clear_func(store->items, release_item);
    return store;
}

void store_free(Store *store)
{
    g_array_unref(store->items);
    g_string_chunk_free(store->strings);
    g_free(store);
}

void *store_own(Store *store, void *thing, GDestroyNotify release)
{
    StoreItem item = {thing, release};
    g_array_append_val(store->items, item);
    return thing;
}

const char *store_string(Store *store, const char *text)
{
    return g_string_chunk_insert(store->strings, text);
}
