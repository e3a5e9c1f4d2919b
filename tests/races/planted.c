/* Two threads fill one hash table: with the argument "same" under one lock, and otherwise each
 * under its own, which is a race. races.sh trusts a run only if the sanitizer tells them apart. */
#include <glib.h>

static GHashTable *table;

static void *add_one(void *mutex)
{
    g_mutex_lock(mutex);
    g_hash_table_add(table, g_thread_self());
    g_mutex_unlock(mutex);
    return NULL;
}

int main(int argc, char **argv)
{
    static GMutex mutexes[2];
    table = g_hash_table_new(NULL, NULL);
    GThread *other = g_thread_new("other", add_one, &mutexes[0]);
    g_usleep(G_USEC_PER_SEC / 10); /* the sanitizer can miss two accesses at the same instant */
    add_one(&mutexes[argc > 1 && g_str_equal(argv[1], "same") ? 0 : 1]);
    g_thread_join(other);
    return g_hash_table_size(table) != 2;
}
