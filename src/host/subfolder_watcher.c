#include "host/subfolder_watcher.h"

#include "host/inotify_queue.h"

int subfolder_watcher_open(void)
{
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

void subfolder_watcher_add(int watcher, const char *folder)
{
    inotify_add_watch(watcher, folder, IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR);
}

static void note_event(void *has_news, const struct inotify_event *event)
{
    *(bool *)has_news |=
        event->mask & IN_Q_OVERFLOW || (event->mask & IN_ISDIR && event->name[0] != '.');
}

bool subfolder_watcher_take(int watcher)
{
    bool has_news = false;
    inotify_queue_take(watcher, note_event, &has_news);
    return has_news;
}
