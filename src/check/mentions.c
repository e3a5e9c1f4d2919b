#include "check/mentions.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"

enum { BLOCK_BYTES = 1 << 16, LONGEST_WORD = 255 };

struct Mentions {
    GHashTable *words;
};

Mentions *mentions_create(void)
{
    return g_memdup2(&(Mentions){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)},
                     sizeof(Mentions));
}

void mentions_free(Mentions *mentions)
{
    g_hash_table_unref(mentions->words);
    g_free(mentions);
}

/* `word` holds the start of one that the text goes on with, and keeps what is left unfinished. */
static void add_words(GHashTable *words, GString *word, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (g_ascii_isalnum(text[i]) || text[i] == '_' || (guchar)text[i] >= 0x80) {
            if (word->len <= LONGEST_WORD)
                g_string_append_c(word, text[i]);
        } else if (word->len > 0) {
            if (word->len <= LONGEST_WORD)
                g_hash_table_add(words, path_fold_name(word->str));
            g_string_truncate(word, 0);
        }
    }
}

static void add_text(GHashTable *words, const char *text)
{
    g_autoptr(GString) word = g_string_new(NULL);
    add_words(words, word, text, strlen(text) + 1);
}

void mentions_add_element(Mentions *mentions, const Element *element)
{
    /* LDtk opens the image of each tileset that it defines, even if no layer shows it. */
    static const char *const anywhere[] = {"value", "__value", "relPath", "bgRelPath", NULL};
    static const char *const of_objects[] = {"name", "type", "class", NULL};
    for (size_t i = 0; i < element->attribute_count; i++) {
        const Attribute *attribute = &element->attributes[i];
        if (g_strv_contains(anywhere, attribute->name) ||
            (element_is(element, "object") && g_strv_contains(of_objects, attribute->name)))
            add_text(mentions->words, attribute->value);
    }
    if (element_is(element, "property"))
        add_text(mentions->words, element->text);
    FOR_EACH_CHILD(child, element)
        mentions_add_element(mentions, child);
}

/* In blocks, so that a large sound or archive costs only its first. */
void mentions_add_file(Mentions *mentions, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return;
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    g_autoptr(GString) word = g_string_new(NULL);
    size_t length = BLOCK_BYTES;
    while (length == BLOCK_BYTES) {
        length = fread(block, 1, BLOCK_BYTES, file);
        if (memchr(block, '\0', length))
            break;
        add_words(mentions->words, word, block, length);
    }
    add_words(mentions->words, word, "", 1);
    fclose(file);
}

bool mentions_include(const Mentions *mentions, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_text(own, name);
    g_autoptr(GList) words = g_hash_table_get_keys(own);
    for (const GList *word = words; word; word = word->next)
        if (!g_hash_table_contains(mentions->words, word->data))
            return false;
    return true;
}
