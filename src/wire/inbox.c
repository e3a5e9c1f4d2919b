#include "wire/inbox.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { BACKLOG_BYTES = 8 << 20, READ_BYTES = 1 << 20 };

struct Inbox {
    int input, news, ending;
    const InboxFormat *format;
    GThread *thread;

    /* The thread's own. */
    GString *line;
    bool is_too_long;
    int64_t line_number;

    GMutex mutex;
    GCond has_room;
    GQueue backlog;
    size_t backlog_bytes;
    bool has_ended, is_freed;
};

static void end_line(Inbox *inbox, GQueue *parsed)
{
    void *message = inbox->format->parse(inbox->line->str, inbox->line->len, ++inbox->line_number,
                                         inbox->is_too_long);
    if (message)
        g_queue_push_tail(parsed, message);
    g_string_truncate(inbox->line, 0);
    inbox->is_too_long = false;
}

static void split(Inbox *inbox, const char *data, size_t size, GQueue *parsed)
{
    for (const char *end = data + size; data < end;) {
        const char *line_end = memchr(data, '\n', (size_t)(end - data));
        size_t length = (size_t)((line_end ? line_end : end) - data);
        size_t room = INBOX_LINE_BYTES - inbox->line->len;
        inbox->is_too_long |= length > room;
        g_string_append_len(inbox->line, data, (gssize)MIN(length, room));
        if (line_end)
            end_line(inbox, parsed);
        data += length + (line_end != NULL);
    }
}

/* What came in one write is handed over at once, so that no frame shows half of it. */
static void deliver(Inbox *inbox, GQueue *parsed, bool has_ended)
{
    const InboxFormat *format = inbox->format;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    for (void *message; (message = g_queue_pop_head(parsed));) {
        void *last = g_queue_peek_tail(&inbox->backlog);
        if (last && format->is_replaceable(last) && format->is_replaceable(message)) {
            inbox->backlog_bytes -= format->bytes_of(last);
            format->release(g_queue_pop_tail(&inbox->backlog));
        }
        inbox->backlog_bytes += format->bytes_of(message);
        g_queue_push_tail(&inbox->backlog, message);
    }
    inbox->has_ended = has_ended;
    eventfd_write(inbox->news, 1);
    while (inbox->backlog_bytes > BACKLOG_BYTES && !inbox->is_freed)
        g_cond_wait(&inbox->has_room, &inbox->mutex);
}

static void *receive(void *data)
{
    Inbox *inbox = data;
    g_autofree char *buffer = g_malloc(READ_BYTES);
    struct pollfd sources[] = {{inbox->input, POLLIN, 0}, {inbox->ending, POLLIN, 0}};
    for (bool has_ended = false; !has_ended;) {
        if (poll(sources, G_N_ELEMENTS(sources), -1) < 0)
            continue;
        if (sources[1].revents)
            break;
        ssize_t size = read(inbox->input, buffer, READ_BYTES);
        if (size < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        GQueue parsed = G_QUEUE_INIT;
        has_ended = size <= 0;
        if (!has_ended)
            split(inbox, buffer, (size_t)size, &parsed);
        else if (inbox->line->len > 0)
            end_line(inbox, &parsed);
        if (parsed.length > 0 || has_ended)
            deliver(inbox, &parsed, has_ended);
    }
    return NULL;
}

Inbox *inbox_create(int descriptor, const InboxFormat *format)
{
    Inbox *inbox = g_new0(Inbox, 1);
    inbox->input = descriptor;
    inbox->news = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    inbox->ending = eventfd(0, EFD_CLOEXEC);
    inbox->format = format;
    inbox->line = g_string_new(NULL);
    g_mutex_init(&inbox->mutex);
    g_cond_init(&inbox->has_room);
    /* In a pipe that holds a whole frame's message, its writer need not take turns with us. */
    fcntl(descriptor, F_SETPIPE_SZ, READ_BYTES);
    inbox->thread = g_thread_new("inbox", receive, inbox);
    return inbox;
}

void inbox_free(Inbox *inbox)
{
    eventfd_write(inbox->ending, 1);
    g_mutex_lock(&inbox->mutex);
    inbox->is_freed = true;
    g_cond_signal(&inbox->has_room);
    g_mutex_unlock(&inbox->mutex);
    g_thread_join(inbox->thread);

    g_queue_clear_full(&inbox->backlog, inbox->format->release);
    g_string_free(inbox->line, TRUE);
    g_mutex_clear(&inbox->mutex);
    g_cond_clear(&inbox->has_room);
    close(inbox->news);
    close(inbox->ending);
    g_free(inbox);
}

int inbox_descriptor(const Inbox *inbox)
{
    return inbox->news;
}

void inbox_note_news(Inbox *inbox)
{
    eventfd_t count = 0;
    eventfd_read(inbox->news, &count);
}

void *inbox_take(Inbox *inbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    void *message = g_queue_pop_head(&inbox->backlog);
    inbox->backlog_bytes -= message ? inbox->format->bytes_of(message) : 0;
    if (inbox->backlog_bytes <= BACKLOG_BYTES / 2)
        g_cond_signal(&inbox->has_room);
    return message;
}

bool inbox_has_message(Inbox *inbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    return inbox->backlog.length > 0;
}

bool inbox_is_done(Inbox *inbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    return inbox->has_ended && inbox->backlog.length == 0;
}

bool inbox_is_closed(Inbox *inbox)
{
    struct pollfd source = {inbox->input, 0, 0};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    return inbox->has_ended || poll(&source, 1, 0) > 0;
}
