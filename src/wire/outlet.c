#include "wire/outlet.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* The thread holds a reference of its own, because it is left behind if it is stuck in a write. */
struct Outlet {
    int descriptor;
    GThread *thread;
    GMutex mutex;
    GCond changed;
    GString *backlog;
    size_t written; /* bytes at the start of the backlog that are sent but not yet erased */
    bool is_closing, is_broken;
    int failure;
};

static void release(void *data)
{
    Outlet *outlet = data;
    g_string_free(outlet->backlog, TRUE);
    g_mutex_clear(&outlet->mutex);
    g_cond_clear(&outlet->changed);
}

/* Copies whole lines, up to PIPE_BUF bytes. A pipe takes such a write whole or not at all, so its
 * reader never sees a torn line. */
static size_t take_lines(const Outlet *outlet, char lines[PIPE_BUF])
{
    const char *start = outlet->backlog->str + outlet->written;
    size_t size = MIN(outlet->backlog->len - outlet->written, PIPE_BUF);
    const char *last = memrchr(start, '\n', size);
    size = last ? (size_t)(last + 1 - start) : size;
    memcpy(lines, start, size);
    return size;
}

static ssize_t write_blocking(int descriptor, const char *data, size_t size)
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
        size_t size = take_lines(outlet, lines);
        g_mutex_unlock(&outlet->mutex);
        ssize_t written = write_blocking(outlet->descriptor, lines, size);
        int failure = written < 0 && errno != EPIPE && errno != ECONNRESET ? errno : 0;
        g_mutex_lock(&outlet->mutex);
        outlet->is_broken = written < 0;
        outlet->failure = failure;
        outlet->written = written < 0 ? outlet->backlog->len : outlet->written + (size_t)written;
        if (outlet->written >= outlet->backlog->len / 2) {
            g_string_erase(outlet->backlog, 0, (gssize)outlet->written);
            outlet->written = 0;
        }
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

OutletEnd outlet_close(Outlet *outlet, int timeout_s)
{
    g_mutex_lock(&outlet->mutex);
    outlet->is_closing = true;
    g_cond_broadcast(&outlet->changed);
    while (outlet->backlog->len > 0 &&
           g_cond_wait_until(&outlet->changed, &outlet->mutex,
                             g_get_monotonic_time() + timeout_s * G_TIME_SPAN_SECOND))
        ;
    OutletEnd end = {outlet->backlog->len - outlet->written, outlet->failure};
    g_mutex_unlock(&outlet->mutex);
    if (end.unwritten > 0)
        g_thread_unref(outlet->thread);
    else
        g_thread_join(outlet->thread);
    g_atomic_rc_box_release_full(outlet, release);
    return end;
}

size_t outlet_backlog(Outlet *outlet)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&outlet->mutex);
    return outlet->backlog->len - outlet->written;
}

bool outlet_is_broken(const Outlet *outlet)
{
    return poll(&(struct pollfd){outlet->descriptor, 0, 0}, 1, 0) > 0;
}

void outlet_send(Outlet *outlet, const char *line)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&outlet->mutex);
    if (!outlet->is_broken)
        g_string_append(outlet->backlog, line);
    g_cond_broadcast(&outlet->changed);
}
