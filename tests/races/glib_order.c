/* Tells ThreadSanitizer of the order that GLib puts between threads. GLib builds its locks on bare
 * futexes, which the sanitizer cannot see. Linked into a program, each of these stands in front of
 * GLib's own function and claims only the order that it really gives. */
#include <dlfcn.h>
#include <glib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names */
void __tsan_acquire(void *address);
void __tsan_release(void *address);
/* NOLINTEND(bugprone-reserved-identifier) */

/* Declares `real`. The cache is relaxed, so it orders nothing by itself. */
#define FIND_REAL(name)                                                                            \
    static void *cache;                                                                            \
    void *address = __atomic_load_n(&cache, __ATOMIC_RELAXED);                                     \
    if (!address)                                                                                  \
        __atomic_store_n(&cache, address = dlsym(RTLD_NEXT, #name), __ATOMIC_RELAXED);             \
    __typeof__(name) *real = NULL;                                                                 \
    memcpy((void *)&real, (void *)&address, sizeof real)

void g_mutex_lock(GMutex *mutex)
{
    FIND_REAL(g_mutex_lock);
    real(mutex);
    __tsan_acquire(mutex);
}

gboolean g_mutex_trylock(GMutex *mutex)
{
    FIND_REAL(g_mutex_trylock);
    gboolean is_held = real(mutex);
    if (is_held)
        __tsan_acquire(mutex);
    return is_held;
}

void g_mutex_unlock(GMutex *mutex)
{
    FIND_REAL(g_mutex_unlock);
    __tsan_release(mutex);
    real(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    FIND_REAL(g_cond_wait);
    __tsan_release(mutex);
    real(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    FIND_REAL(g_cond_wait_until);
    __tsan_release(mutex);
    gboolean was_signalled = real(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return was_signalled;
}

/* It is a pthread mutex, which the sanitizer sees, but is made on first use and shared unseen. */
void g_rec_mutex_lock(GRecMutex *rec_mutex)
{
    FIND_REAL(g_rec_mutex_lock);
    if (!__atomic_load_n(&rec_mutex->p, __ATOMIC_ACQUIRE)) {
        GRecMutex fresh;
        g_rec_mutex_init(&fresh);
        void *none = NULL;
        if (!__atomic_compare_exchange_n(&rec_mutex->p, &none, fresh.p, FALSE, __ATOMIC_ACQ_REL,
                                         __ATOMIC_ACQUIRE))
            g_rec_mutex_clear(&fresh);
    }
    real(rec_mutex);
}

/* So are the lock that every GError takes and the host's name, but by calls within GLib. They are
 * made here, before there are threads. */
__attribute__((constructor)) static void make_what_glib_shares(void)
{
    g_get_host_name();
    g_error_free(g_error_new_literal(G_FILE_ERROR, 0, ""));
}

/* Its callers first try an atomic load of the status, which meets this release too. */
gpointer g_once_impl(GOnce *once, GThreadFunc func, gpointer arg)
{
    static GRecMutex mutex;
    g_rec_mutex_lock(&mutex);
    if (once->status != G_ONCE_STATUS_READY) {
        once->retval = func(arg);
        __atomic_store_n(&once->status, G_ONCE_STATUS_READY, __ATOMIC_RELEASE);
    }
    g_rec_mutex_unlock(&mutex);
    return once->retval;
}

gboolean(g_once_init_enter)(volatile void *location)
{
    FIND_REAL(g_once_init_enter);
    gboolean is_first = real(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    FIND_REAL(g_once_init_leave);
    __tsan_release((void *)location);
    real(location, result);
}

void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
    FIND_REAL(g_async_queue_push);
    __tsan_release(data);
    real(queue, data);
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
    FIND_REAL(g_async_queue_try_pop);
    gpointer data = real(queue);
    if (data)
        __tsan_acquire(data);
    return data;
}

gpointer g_async_queue_pop(GAsyncQueue *queue)
{
    FIND_REAL(g_async_queue_pop);
    gpointer data = real(queue);
    __tsan_acquire(data);
    return data;
}

static _Thread_local GDestroyNotify clear_box;

static void clear_after_other_holders(gpointer box)
{
    __tsan_acquire(box);
    if (clear_box)
        clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    FIND_REAL(g_atomic_rc_box_release_full);
    __tsan_release(mem_block);
    clear_box = clear_func;
    real(mem_block, clear_after_other_holders);
}

/* These share one table, under a lock that GLib takes by a call within itself. */
static GMutex quarks;

const gchar *g_intern_string(const gchar *string)
{
    FIND_REAL(g_intern_string);
    g_mutex_lock(&quarks);
    const gchar *interned = real(string);
    g_mutex_unlock(&quarks);
    return interned;
}

GQuark g_quark_from_static_string(const gchar *string)
{
    FIND_REAL(g_quark_from_static_string);
    g_mutex_lock(&quarks);
    GQuark quark = real(string);
    g_mutex_unlock(&quarks);
    return quark;
}
