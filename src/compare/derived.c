/* An editor may store what it works out from other values, such as the tiles that LDtk's rules
 * make. A change to those says nothing new if its cause is listed too. With no cause, it stays. */
#include "compare/changes.h"

/* What the changes that are not derived have touched. */
typedef struct {
    Pairing *pairing;
    GHashTable *owners;      /* see owner_of */
    GHashTable *definitions; /* their ids */
    GHashTable *declared;    /* the same, for those that came, went, were renamed or reordered */
    bool has_common;
} Causes;

static bool lies_in(const Item *item, ItemTrait trait)
{
    return item && (item->traits & trait || lies_in(item->parent, trait));
}

/* The entity, level or definition that an item belongs to, in the new version if it is there. */
static const Item *owner_of(Pairing *pairing, const Change *change)
{
    const Item *item = change_subject(change);
    while (item->parent && !item->area && !(item->traits & (ITEM_PLACED | ITEM_DEFINITION)))
        item = item->parent;
    return !change->after && partner_of(pairing, item) ? partner_of(pairing, item) : item;
}

static bool is_derived(const Change *change)
{
    if (change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED ||
        change->kind == CHANGE_CELLS || change->kind == CHANGE_FACT) {
        /* A value that the designer set on either side is no default. */
        return change->is_derived || ((!change->before || lies_in(change->before, ITEM_DERIVED)) &&
                                      (!change->after || lies_in(change->after, ITEM_DERIVED)));
    }
    return change->kind == CHANGE_REORDERED && lies_in(change->after, ITEM_DERIVED) &&
           !change->after->definition;
}

/* Whether it is one that a definition can bring about in each of its instances. */
static bool is_declaration(const Change *change)
{
    return change->kind == CHANGE_ADDED || change->kind == CHANGE_REMOVED ||
           change->kind == CHANGE_RENAMED || change->kind == CHANGE_REORDERED;
}

static void note_cause(Causes *causes, const Change *change)
{
    const Item *subject = change_subject(change);
    if (change->kind != CHANGE_MOVED)
        g_hash_table_add(causes->owners, (void *)owner_of(causes->pairing, change));
    causes->has_common |= lies_in(subject, ITEM_COMMON) || (!subject->parent && !subject->area);
    for (const Item *item = subject; item; item = item->parent)
        if (item->traits & ITEM_DEFINITION && item->id)
            g_hash_table_add(causes->definitions, (void *)item->id);
    if (subject->traits & ITEM_DEFINITION && subject->id && is_declaration(change))
        g_hash_table_add(causes->declared, (void *)subject->id);
}

static bool has_cause(const Causes *causes, const Change *change)
{
    const Item *subject = change_subject(change);
    for (const Item *item = subject; item; item = item->parent)
        if (item->definition && g_hash_table_contains(causes->definitions, item->definition))
            return true;
    if (lies_in(subject, ITEM_DETAIL) && !change->is_derived && subject->definition)
        return false; /* only its definition gives a field its default */
    return causes->has_common ||
           g_hash_table_contains(causes->owners, owner_of(causes->pairing, change));
}

/* A new field or layer appears in every instance, and so does a new name or order. What the
 * designer then put into it is still listed. */
static bool follows_definition(const Causes *causes, const Change *change)
{
    const Item *subject = change_subject(change);
    if (change->kind == CHANGE_REMOVED) /* the parts of a field go with it */
        while (!subject->definition && subject->traits & ITEM_DETAIL &&
               !partner_of(causes->pairing, subject->parent))
            subject = subject->parent;
    if (!subject->definition || !is_declaration(change) ||
        !g_hash_table_contains(causes->declared, subject->definition))
        return false;
    if (subject->traits & ITEM_PLACED)
        return change->kind == CHANGE_RENAMED;
    return change->kind != CHANGE_ADDED || !(subject->traits & ITEM_DETAIL);
}

static bool is_redundant(const Causes *causes, const Change *change)
{
    return follows_definition(causes, change) || (is_derived(change) && has_cause(causes, change));
}

void changes_drop_derived(GArray *changes, Pairing *pairing)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    Causes causes = {pairing, owners, definitions, declared};
    Change *all = (Change *)changes->data;
    for (guint i = 0; i < changes->len; i++)
        if (!is_derived(&all[i]))
            note_cause(&causes, &all[i]);
    guint kept = 0;
    for (guint i = 0; i < changes->len; i++) {
        Change change = all[i];
        all[i] = (Change){0};
        if (is_redundant(&causes, &change))
            change_release(&change);
        else
            all[kept++] = change;
    }
    g_array_set_size(changes, kept);
}
