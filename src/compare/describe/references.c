/* References; describe.h explains them. */
#include <string.h>

#include "compare/describe/describer.h"

typedef struct {
    Attribute attribute; /* its strings are interned, as are the next three */
    const char *noun, *relative, *file_name;
    bool is_lost, is_matched;
    const Attribute *stand_in;
} NamedFile;

struct References {
    GPtrArray *all, *matched; /* `matched` has the same order in both versions */
    GHashTable *by_target;
    bool has_stand_ins;
};

References *references_create(void)
{
    References *references = g_new(References, 1);
    *references = (References){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(),
                               g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return references;
}

void references_free(References *references)
{
    g_ptr_array_unref(references->all);
    g_ptr_array_unref(references->matched);
    g_hash_table_unref(references->by_target);
    g_free(references);
}

static const NamedFile *find(const References *references, const Attribute *reference)
{
    g_autofree char *target = describe_target(reference);
    return g_hash_table_lookup(references->by_target, target);
}

void references_note(References *references, const Attribute *reference, const char *noun,
                     const char *relative, bool is_lost)
{
    if (find(references, reference))
        return;
    g_autofree char *file_name = g_path_get_basename(relative);
    NamedFile *noted = g_new(NamedFile, 1);
    *noted = (NamedFile){
        {g_intern_string(reference->name), g_intern_string(reference->value), reference->place},
        g_intern_string(noun),
        g_intern_string(relative),
        g_intern_string(file_name),
        is_lost,
    };
    g_ptr_array_add(references->all, noted);
    g_hash_table_insert(references->by_target, describe_target(reference), noted);
}

const Attribute *references_resolve(const References *references, const Attribute *reference)
{
    const NamedFile *known = references->has_stand_ins ? find(references, reference) : NULL;
    return known && known->stand_in ? known->stand_in : reference;
}

static GPtrArray *only_in(const References *references, const References *other)
{
    GPtrArray *own = g_ptr_array_new();
    for (guint i = 0; i < references->all->len; i++) {
        NamedFile *reference = references->all->pdata[i];
        if (!find(other, &reference->attribute))
            g_ptr_array_add(own, reference);
    }
    return own;
}

static void match(References *before, NamedFile *old, References *after, NamedFile *new)
{
    old->is_matched = new->is_matched = true;
    if (!old->is_lost && !new->is_lost)
        return;
    if (old->is_lost) {
        old->stand_in = &new->attribute;
        before->has_stand_ins = true;
    } else {
        new->stand_in = &old->attribute;
        after->has_stand_ins = true;
    }
    g_ptr_array_add(before->matched, old);
    g_ptr_array_add(after->matched, new);
}

/* The first pass pairs files of the same name. The second pairs the rest in order, where one of the
 * two could not be read. */
void references_match(References *before, References *after)
{
    g_assert(before->matched->len == 0 && after->matched->len == 0);
    g_autoptr(GPtrArray) removed = only_in(before, after);
    g_autoptr(GPtrArray) added = only_in(after, before);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < removed->len; i++) {
            NamedFile *old = removed->pdata[i];
            for (guint j = 0; !old->is_matched && j < added->len; j++) {
                NamedFile *new = added->pdata[j];
                bool is_alike =
                    pass == 0 ? old->file_name == new->file_name : old->is_lost || new->is_lost;
                if (is_alike && !new->is_matched && old->noun == new->noun)
                    match(before, old, after, new);
            }
        }
    }
}

bool references_have_stand_ins(const References *references)
{
    return references->has_stand_ins;
}

void references_add_matched(const References *references, Item *root)
{
    for (guint i = 0; i < references->matched->len; i++) {
        const NamedFile *reference = references->matched->pdata[i];
        g_autofree char *noun = g_strndup(reference->noun, strcspn(reference->noun, " "));
        Place line = {reference->attribute.place.file, reference->attribute.place.line, 0};
        Item *item = item_create(root, "reference", NULL, 0, line);
        item_add_fact(item, noun, reference->relative);
        item_finish(item);
    }
}
