#include "compare/pairing.h"

#include <string.h>

typedef enum {
    BY_ID = 1,
    BY_NAME = 2,
    BY_CONTENT = 4,
    BY_IMAGE = 8,
    BY_DEFINITION = 16,
    BY_POSITION = 32,
    BY_UNPLACED_CONTENT = 64,
} MatchBy;

static void pair(Pairing *pairing, const Item *a, const Item *b)
{
    g_hash_table_insert(pairing, (void *)a, (void *)b);
    g_hash_table_insert(pairing, (void *)b, (void *)a);
}

/* A key that is equal for items that match in these ways. NULL if it cannot be paired so.
 * `shift` is added to its position. */
static char *key_of(const Item *item, unsigned match_by, Vec shift)
{
    if (match_by & BY_DEFINITION) /* but many entities are of one definition */
        return item->traits & ITEM_PLACED ? NULL : g_strdup(item->definition);
    if (match_by & (BY_POSITION | BY_UNPLACED_CONTENT) && !(item->traits & ITEM_PLACED))
        return NULL;
    const char *text = match_by & BY_NAME && item->name ? item->name : "";
    if (match_by & BY_IMAGE) {
        const Fact *image = item_find_fact(item, "image");
        text = image ? image->value : NULL;
    }
    bool may_be_renamed = item->traits & ITEM_RENAMABLE || match_by & (BY_ID | BY_NAME);
    if (!text || !may_be_renamed || (match_by & BY_ID && !item->id))
        return NULL;
    const char *id = match_by & BY_ID ? item->id : "";
    Vec at = match_by & BY_POSITION ? vec_add(item_position(item), shift) : (Vec){0};
    uint64_t digest = match_by & BY_UNPLACED_CONTENT ? item->unplaced_digest : 0;
    return g_strdup_printf("%" G_GINT64_MODIFIER "x %d %d %zu %zu %s%s%s",
                           match_by & BY_CONTENT ? item->digest : digest, floor_to_int(at.x),
                           floor_to_int(at.y), strlen(item->kind), strlen(id), item->kind, id,
                           text);
}

static bool ids_forbid(const Item *a, const Item *b)
{
    return a->traits & ITEM_ID_MATTERS && a->id && b->id && strcmp(a->id, b->id) != 0;
}

static bool are_all_paired(Pairing *pairing, const GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++)
        if (!partner_of(pairing, items->pdata[i]))
            return false;
    return true;
}

/* Pairs the unpaired items that have equal keys, first with first. */
static void pair_alike(Pairing *pairing, const GPtrArray *before, const GPtrArray *after,
                       unsigned match_by, Vec shift)
{
    if (are_all_paired(pairing, before) || are_all_paired(pairing, after))
        return;
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < before->len; i++) {
        Item *item = before->pdata[i];
        g_autofree char *key = partner_of(pairing, item) ? NULL : key_of(item, match_by, shift);
        if (!key)
            continue;
        GQueue *queue = g_hash_table_lookup(waiting, key);
        if (!queue)
            g_hash_table_insert(waiting, g_steal_pointer(&key), queue = g_queue_new());
        g_queue_push_tail(queue, item);
    }
    for (guint i = 0; g_hash_table_size(waiting) > 0 && i < after->len; i++) {
        const Item *item = after->pdata[i];
        g_autofree char *key = partner_of(pairing, item) ? NULL : key_of(item, match_by, (Vec){0});
        GQueue *queue = key ? g_hash_table_lookup(waiting, key) : NULL;
        if (queue && queue->head && !ids_forbid(queue->head->data, item))
            pair(pairing, g_queue_pop_head(queue), item);
    }
}

static void collect_with_ids(const Item *parent, GPtrArray *strict, GPtrArray *loose)
{
    for (guint i = 0; i < parent->children->len; i++) {
        Item *item = item_child(parent, i);
        if (item->id)
            g_ptr_array_add(item->traits & ITEM_ID_MATTERS ? strict : loose, item);
        if (!(item->traits & ITEM_SCOPE))
            collect_with_ids(item, strict, loose);
    }
}

/* Pairs items by id, wherever in the scope they have moved. A layer must keep its name too, because
 * an export may renumber the layers. */
static void pair_across_scope(Pairing *pairing, const Item *before, const Item *after)
{
    g_autoptr(GPtrArray) old_strict = g_ptr_array_new();
    g_autoptr(GPtrArray) old_loose = g_ptr_array_new();
    g_autoptr(GPtrArray) new_strict = g_ptr_array_new();
    g_autoptr(GPtrArray) new_loose = g_ptr_array_new();
    collect_with_ids(before, old_strict, old_loose);
    collect_with_ids(after, new_strict, new_loose);
    pair_alike(pairing, old_strict, new_strict, BY_ID | BY_NAME | BY_CONTENT, (Vec){0});
    pair_alike(pairing, old_strict, new_strict, BY_ID, (Vec){0});
    pair_alike(pairing, old_loose, new_loose, BY_ID | BY_NAME, (Vec){0});
}

/* Pairs equal items from the ends of both lists. Otherwise, removing the first of several identical
 * items would look like a reordering of the rest. */
static void pair_common_tail(Pairing *pairing, const Item *before, const Item *after)
{
    guint i = before->children->len;
    guint j = after->children->len;
    while (i > 0 && j > 0) {
        const Item *a = item_child(before, --i);
        const Item *b = item_child(after, --j);
        if (partner_of(pairing, a) || partner_of(pairing, b) || a->digest != b->digest ||
            strcmp(a->kind, b->kind) != 0 || g_strcmp0(a->name, b->name) != 0 || ids_forbid(a, b) ||
            !(a->traits & ITEM_ORDERED))
            return;
        pair(pairing, a, b);
    }
}

static bool are_twins(const Item *a, const Item *b)
{
    if (a->digest != b->digest || a->children->len != b->children->len ||
        strcmp(a->kind, b->kind) != 0 || g_strcmp0(a->name, b->name) != 0 ||
        g_strcmp0(a->id, b->id) != 0)
        return false;
    for (guint i = 0; i < a->children->len; i++)
        if (!are_twins(item_child(a, i), item_child(b, i)))
            return false;
    return true;
}

static void pair_twins(Pairing *pairing, const Item *before, const Item *after)
{
    pair(pairing, before, after);
    for (guint i = 0; i < after->children->len; i++)
        pair_twins(pairing, item_child(before, i), item_child(after, i));
}

static void pair_below(Pairing *pairing, const Item *after, GHashTable *shifts, Vec shift)
{
    static const unsigned steps[] = {
        BY_NAME | BY_CONTENT,          BY_ID,   BY_DEFINITION, BY_NAME | BY_POSITION,
        BY_NAME | BY_UNPLACED_CONTENT, BY_NAME, BY_CONTENT,    BY_IMAGE};
    const Item *before = partner_of(pairing, after);
    if (after->traits & ITEM_SCOPE) {
        if (before && are_twins(before, after)) { /* as most are, and then no search is needed */
            pair_twins(pairing, before, after);
            return;
        }
        const Vec *own = shifts ? g_hash_table_lookup(shifts, after) : NULL;
        shift = own ? *own : (Vec){0};
    }
    if (before && before->children->len > 0 && after->children->len > 0) {
        if (after->traits & ITEM_SCOPE)
            pair_across_scope(pairing, before, after);
        if (vec_is_zero(shift))
            pair_common_tail(pairing, before, after);
        else
            pair_alike(pairing, before->children, after->children,
                       BY_NAME | BY_POSITION | BY_UNPLACED_CONTENT, shift);
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            pair_alike(pairing, before->children, after->children, steps[i], shift);
    }
    for (guint i = 0; i < after->children->len; i++)
        pair_below(pairing, item_child(after, i), shifts, shift);
}

Pairing *pairing_create(const Item *before, const Item *after, GHashTable *shifts)
{
    Pairing *pairing = g_hash_table_new(NULL, NULL);
    if (before && after && strcmp(before->kind, after->kind) == 0) {
        pair(pairing, before, after);
        pair_below(pairing, after, shifts, (Vec){0});
    }
    return pairing;
}

/* Two paths agree if they are spelt alike, as in two copies of a project, or if they lead to the
 * same file, as from two folders. */
bool facts_agree(Pairing *pairing, const Fact *before, const Fact *after)
{
    bool is_one_file = before->file && g_strcmp0(before->file, after->file) == 0;
    bool is_one_tileset =
        before->tileset ? after->tileset && partner_of(pairing, before->tileset) == after->tileset
                        : !after->tileset;
    return is_one_tileset && (is_one_file || facts_have_one_value(before, after)) &&
           g_strcmp0(before->checksum, after->checksum) == 0;
}
