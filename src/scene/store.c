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
    Store *store = g_atomic_rc_box_new(Store);
    store->strings = g_string_chunk_new(256);
    store->items = g_array_new(FALSE, FALSE, sizeof(StoreItem));
    g_array_set_clear_func(store->items, release_item);
    return store;
}

static void release_all(void *data)
{
    Store *store = data;
    g_array_unref(store->items);
    g_string_chunk_free(store->strings);
}

Store *store_share(Store *store)
{
    return g_atomic_rc_box_acquire(store);
}

void store_free(Store *store)
{
    g_atomic_rc_box_release_full(store, release_all);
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
