#include "wire/outlet.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { CLOSING_PATIENCE_US = G_USEC_PER_SEC };

/* The thread holds a reference of its own, because it is left behind if it is stuck in a write. */
struct Outlet {
    int descriptor;
    GThread *thread;
    GMutex mutex;
    GCond changed;
    GString *backlog;
    bool is_closing, is_broken;
};

static void release(void *data)
{
    Outlet *outlet = data;
    g_string_free(outlet->backlog, TRUE);
    g_mutex_clear(&outlet->mutex);
    g_cond_clear(&outlet->changed);
}

/* A pipe takes this much whole or not at all, so its reader never sees a torn line. */
static size_t take_lines(const GString *backlog, char lines[PIPE_BUF])
{
    size_t size = MIN(backlog->len, PIPE_BUF);
    const char *last = memrchr(backlog->str, '\n', size);
    size = last ? (size_t)(last + 1 - backlog->str) : size;
    memcpy(lines, backlog->str, size);
    return size;
}

static ssize_t write_patiently(int descriptor, const char *data, size_t size)
{
    ssize_t written = 0;
    while ((written = write(descriptor, data, size)) < 0 && (errno == EINTR || errno == EAGAIN))
        poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
    return written;
}

static void *drain(void *data)
{
    Outlet *outlet = data;
    g_mutex_lock(&outlet->mutex);
    while (outlet->backlog->len > 0 || !outlet->is_closing) {
        if (outlet->backlog->len == 0) {
            g_cond_wait(&outlet->changed, &outlet->mutex);
            continue;
        }
        char lines[PIPE_BUF];
        size_t size = take_lines(outlet->backlog, lines);
        g_mutex_unlock(&outlet->mutex);
        ssize_t written = write_patiently(outlet->descriptor, lines, size);
        g_mutex_lock(&outlet->mutex);
        outlet->is_broken = written < 0;
        g_string_erase(outlet->backlog, 0, written);
        g_cond_broadcast(&outlet->changed);
    }
    g_mutex_unlock(&outlet->mutex);
    g_atomic_rc_box_release_full(outlet, release);
    return NULL;
}

Outlet *outlet_create(int descriptor)
{
    Outlet *outlet = g_atomic_rc_box_new0(Outlet);
    outlet->descriptor = descriptor;
    outlet->backlog = g_string_new(NULL);
    g_mutex_init(&outlet->mutex);
    g_cond_init(&outlet->changed);
    outlet->thread = g_thread_new("outlet", drain, g_atomic_rc_box_acquire(outlet));
    return outlet;
}

void outlet_close(Outlet *outlet)
{
    g_mutex_lock(&outlet->mutex);
    outlet->is_closing = true;
    g_cond_broadcast(&outlet->changed);
    while (outlet->backlog->len > 0 &&
           g_cond_wait_until(&outlet->changed, &outlet->mutex,
                             g_get_monotonic_time() + CLOSING_PATIENCE_US))
        ;
    bool is_stuck = outlet->backlog->len > 0;
    g_mutex_unlock(&outlet->mutex);
    if (is_stuck)
        g_thread_unref(outlet->thread);
    else
        g_thread_join(outlet->thread);
    g_atomic_rc_box_release_full(outlet, release);
}

bool outlet_has_room(Outlet *outlet)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&outlet->mutex);
    return outlet->backlog->len < OUTLET_BACKLOG_BYTES;
}

void outlet_send(Outlet *outlet, const char *line)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&outlet->mutex);
    if (!outlet->is_broken)
        g_string_append(outlet->backlog, line);
    g_cond_broadcast(&outlet->changed);
}
