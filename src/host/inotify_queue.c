#include "host/inotify_queue.h"

#include <glib.h>
#include <sys/ioctl.h>
#include <unistd.h>

void inotify_queue_take(int inotify, InotifyVisitor visit, void *context)
{
    int waiting = 0;
    if (ioctl(inotify, FIONREAD, &waiting) != 0 || waiting == 0)
        return;
    g_autofree char *events = g_malloc((size_t)waiting);
    ssize_t size = read(inotify, events, (size_t)waiting);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(events + at);
        visit(context, event);
        at += (ssize_t)(sizeof *event + event->len);
    }
}
