#include "host/subfolder_watcher.h"

#include <sys/inotify.h>
#include <unistd.h>

int subfolder_watcher_open(void)
{
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

void subfolder_watcher_add(int watcher, const char *folder)
{
    inotify_add_watch(watcher, folder, IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR);
}

bool subfolder_watcher_take(int watcher)
{
    bool has_news = false;
    _Alignas(struct inotify_event) char buffer[4096];
    for (ssize_t size; (size = read(watcher, buffer, sizeof buffer)) > 0;) {
        for (const char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            has_news |=
                event->mask & IN_Q_OVERFLOW || (event->mask & IN_ISDIR && event->name[0] != '.');
            at += sizeof *event + event->len;
        }
    }
    return has_news;
}
