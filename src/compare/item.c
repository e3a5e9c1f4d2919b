#include "compare/item.h"

#include <string.h>

#include "base/text.h"

Item *item_create(Item *parent, const char *kind, const char *name, unsigned traits, Place place)
{
    Item *item = g_new0(Item, 1);
    item->strings = parent ? parent->strings : g_string_chunk_new(4096);
    item->kind = item_string(item, kind);
    item->name = name && *name ? item_string(item, name) : NULL;
    item->traits = traits;
    item->place = place;
    item->children = g_ptr_array_new_with_free_func((GDestroyNotify)item_free);
    item->parent = parent;
    if (parent)
        g_ptr_array_add(parent->children, item);
    return item;
}

void item_free(Item *root)
{
    if (!root)
        return;
    g_ptr_array_unref(root->children);
    g_free(root->facts.data);
    g_free(root->palette.data);
    g_clear_pointer(&root->grid, tile_grid_free);
    if (!root->parent)
        g_string_chunk_free(root->strings);
    g_free(root->area);
    g_free(root);
}

const char *item_string(Item *item, const char *text)
{
    return text ? g_string_chunk_insert_const(item->strings, text) : NULL;
}

static void set_room(FactList *list, guint room)
{
    list->data = g_renew(Fact, list->data, room);
    list->room = room;
}

static Fact *append_fact(FactList *list, Fact fact)
{
    if (list->len == list->room)
        set_room(list, 2 * list->room + 4);
    list->data[list->len] = fact;
    return &list->data[list->len++];
}

Fact *item_add_fact(Item *item, const char *name, const char *value)
{
    return append_fact(&item->facts, (Fact){item_string(item, name), item_string(item, value)});
}

Fact *item_add_lasting_fact(Item *item, Fact fact)
{
    return append_fact(&item->facts, fact);
}

Fact *item_find_fact(const Item *item, const char *name)
{
    for (guint i = 0; i < item->facts.len; i++)
        if (strcmp(item_fact(item, i)->name, name) == 0)
            return item_fact(item, i);
    return NULL;
}

static double number_of(const Fact *fact)
{
    double number = 0;
    return fact && text_to_number(fact->value, &number) ? number : 0;
}

Vec item_position(const Item *item)
{
    return (Vec){number_of(item_find_fact(item, "x")), number_of(item_find_fact(item, "y"))};
}

/* The text with each number rounded to six digits, as Tiled writes XML. The caller frees it. */
static char *with_six_digits(const char *numbers)
{
    GString *text = g_string_new(NULL);
    for (const char *at = numbers; *at;) {
        char *end = NULL;
        double number = g_ascii_isspace(*at) ? 0 : g_ascii_strtod(at, &end);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (!end || end == at) {
            g_string_append_c(text, *at++);
            continue;
        }
        number = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.6g", number), NULL);
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.15g", number));
        at = end;
    }
    return g_string_free(text, FALSE);
}

static bool is_rounding_of(const Fact *fact, const Fact *exact)
{
    g_autofree char *rounded =
        fact->is_rounded && exact->is_real ? with_six_digits(exact->value) : NULL;
    return g_strcmp0(rounded, fact->value) == 0;
}

bool facts_have_one_value(const Fact *a, const Fact *b)
{
    return strcmp(a->value, b->value) == 0 || is_rounding_of(a, b) || is_rounding_of(b, a);
}

void item_add_grid(Item *item)
{
    g_assert(!item->grid);
    item->grid = tile_grid_create();
    item_add_tile(item, NULL, "empty");
}

Cell item_add_tile(Item *item, const Item *tileset, const char *tile)
{
    append_fact(&item->palette, (Fact){"tile", tile, .tileset = tileset});
    return item->palette.len - 1;
}

static uint64_t mix(uint64_t digest, uint64_t more)
{
    digest = (digest + more + 1) * 0x9e3779b97f4a7c15U;
    return digest ^ digest >> 29;
}

static uint64_t mix_text(uint64_t digest, const char *text)
{
    for (; text && *text; text++)
        digest = mix(digest, (uint8_t)*text);
    return mix(digest, 0);
}

/* A sum, since chunks come in no fixed order. It also sets `cell_count`. */
static uint64_t digest_of_cells(Item *item)
{
    g_autofree uint64_t *tiles = g_new(uint64_t, item->palette.len);
    for (guint i = 0; i < item->palette.len; i++)
        tiles[i] = mix_text(0, item->palette.data[i].value);
    uint64_t sum = 0;
    size_t count = 0;
    g_autoptr(GArray) chunks = tile_grid_chunks(item->grid);
    for (guint i = 0; i < chunks->len; i++) {
        Rect chunk = g_array_index(chunks, Rect, i);
        const Cell *cells = tile_grid_chunk_row(item->grid, chunk.x / CHUNK_SIDE, chunk.y);
        uint64_t corner = mix(mix(0, (uint32_t)chunk.x), (uint32_t)chunk.y);
        for (unsigned at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
            sum += cells[at] ? mix(corner + at, tiles[cells[at]]) : 0;
            count += cells[at] != 0;
        }
    }
    item->cell_count = count;
    return sum;
}

int compare_uint64(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(((const Fact *)a)->name, ((const Fact *)b)->name);
}

static void sort_facts(FactList *facts)
{
    Fact *all = facts->data;
    g_qsort_with_data(all, (int)facts->len, sizeof *all, compare_names, NULL); /* which is stable */
    guint kept = 0;
    for (guint i = 0; i < facts->len; i++)
        if (kept == 0 || strcmp(all[kept - 1].name, all[i].name) != 0)
            all[kept++] = all[i];
    facts->len = kept;
}

void item_finish(Item *item)
{
    if (item->shared) {
        item->digest = item->unplaced_digest = item->shared->digest;
        return;
    }
    sort_facts(&item->facts);
    set_room(&item->facts, item->facts.len);
    set_room(&item->palette, item->palette.len);
    uint64_t position = 0;
    uint64_t digest = mix_text(item->grid ? digest_of_cells(item) : 0, item->kind);
    for (guint i = 0; i < item->facts.len; i++) {
        const Fact *fact = item_fact(item, i);
        if (fact->is_default || fact->is_optional)
            continue;
        bool may_be_rounded = fact->is_real && strlen(fact->value) > 6;
        g_autofree char *rounded = may_be_rounded ? with_six_digits(fact->value) : NULL;
        const char *value = rounded ? rounded : fact->value;
        bool is_position = strcmp(fact->name, "x") == 0 || strcmp(fact->name, "y") == 0;
        uint64_t *sum = is_position ? &position : &digest;
        *sum = mix_text(mix_text(*sum, fact->name), fact->checksum ? fact->checksum : value);
    }
    uint64_t unordered = 0;
    for (guint i = 0; i < item->children->len; i++) {
        Item *child = item_child(item, i);
        item_finish(child);
        if (child->traits & ITEM_OPTIONAL)
            continue;
        if (child->traits & ITEM_ORDERED)
            digest = mix(digest, mix_text(child->digest, child->name));
        else
            unordered += mix_text(child->digest, child->name);
    }
    item->unplaced_digest = mix(digest, unordered);
    item->digest = mix(item->unplaced_digest, position);
}
