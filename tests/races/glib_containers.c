/* The sanitizer sees nothing of what GLib does inside a container. These count the commonest calls
 * as a read or a write of its first byte. races.sh has the linker send this program's calls here,
 * and not those of libraries, which have locks of their own. */
#include <glib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names */
void __tsan_read1(void *address);
void __tsan_write1(void *address);

#define WATCH(name, access, type, parameters, arguments)                                           \
    __typeof__(name) __wrap_##name, __real_##name;                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        __tsan_##access##1(it);                                                                    \
        return __real_##name arguments;                                                            \
    }

WATCH(g_hash_table_lookup, read, gpointer, (GHashTable * it, gconstpointer key), (it, key))
WATCH(g_hash_table_contains, read, gboolean, (GHashTable * it, gconstpointer key), (it, key))
WATCH(g_hash_table_add, write, gboolean, (GHashTable * it, gpointer key), (it, key))
WATCH(g_hash_table_insert, write, gboolean, (GHashTable * it, gpointer key, gpointer value),
      (it, key, value))
WATCH(g_hash_table_remove, write, gboolean, (GHashTable * it, gconstpointer key), (it, key))
WATCH(g_array_append_vals, write, GArray *, (GArray * it, gconstpointer data, guint count),
      (it, data, count))
WATCH(g_array_set_size, write, GArray *, (GArray * it, guint count), (it, count))
WATCH(g_string_chunk_insert_const, write, gchar *, (GStringChunk * it, const gchar *text),
      (it, text))

__typeof__(g_ptr_array_add) __wrap_g_ptr_array_add, __real_g_ptr_array_add;
void __wrap_g_ptr_array_add(GPtrArray *it, gpointer data)
{
    __tsan_write1(it);
    __real_g_ptr_array_add(it, data);
}
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */
