#include "wire/inbox.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"

enum { BACKLOG_BYTES = 8 << 20, READ_BYTES = 1 << 20 };

typedef struct {
    GQueue messages;
    size_t bytes;
} MessageQueue;

struct Inbox {
    int input, news_wakeup, stop_wakeup;
    const InboxFormat *format;
    GThread *thread;

    /* Used only by the reading thread. */
    GString *line;
    bool is_too_long;
    int64_t line_number;
    MessageQueue parsed;

    GMutex mutex;
    GCond has_room;
    MessageQueue backlog;
    bool has_ended, is_freed;
};

static void *queue_take(MessageQueue *queue, const InboxFormat *format)
{
    void *message = g_queue_pop_head(&queue->messages);
    queue->bytes -= message ? format->bytes_of(message) : 0;
    return message;
}

static void queue_add(MessageQueue *queue, const InboxFormat *format, void *message)
{
    void *last = g_queue_peek_tail(&queue->messages);
    if (last && format->is_replaceable(last) && format->is_replaceable(message)) {
        queue->bytes -= format->bytes_of(last);
        format->release(g_queue_pop_tail(&queue->messages));
    }
    queue->bytes += format->bytes_of(message);
    g_queue_push_tail(&queue->messages, message);
}

/* Hands over all that was parsed under one lock, so that no frame shows half of what a driver wrote
 * at once. Then waits while the backlog is full. */
static void deliver(Inbox *inbox, bool has_ended)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    for (void *message; (message = queue_take(&inbox->parsed, inbox->format));)
        queue_add(&inbox->backlog, inbox->format, message);
    inbox->has_ended = has_ended;
    wakeup_set(inbox->news_wakeup);
    while (inbox->backlog.bytes > BACKLOG_BYTES && !inbox->is_freed)
        g_cond_wait(&inbox->has_room, &inbox->mutex);
}

static void end_line(Inbox *inbox)
{
    void *message = inbox->format->parse(inbox->line->str, inbox->line->len, ++inbox->line_number,
                                         inbox->is_too_long);
    if (message)
        queue_add(&inbox->parsed, inbox->format, message);
    g_string_truncate(inbox->line, 0);
    inbox->is_too_long = false;
    if (inbox->parsed.bytes > BACKLOG_BYTES)
        deliver(inbox, false);
}

static void split(Inbox *inbox, const char *data, size_t size)
{
    for (const char *end = data + size; data < end;) {
        const char *line_end = memchr(data, '\n', (size_t)(end - data));
        size_t length = (size_t)((line_end ? line_end : end) - data);
        size_t room = INBOX_LINE_BYTES - inbox->line->len;
        inbox->is_too_long |= length > room;
        g_string_append_len(inbox->line, data, (gssize)MIN(length, room));
        if (line_end)
            end_line(inbox);
        data += length + (line_end != NULL);
    }
}

static void *receive(void *data)
{
    Inbox *inbox = data;
    g_autofree char *buffer = g_malloc(READ_BYTES);
    struct pollfd sources[] = {{inbox->input, POLLIN, 0}, {inbox->stop_wakeup, POLLIN, 0}};
    for (bool has_ended = false; !has_ended;) {
        if (poll(sources, G_N_ELEMENTS(sources), -1) < 0)
            continue;
        if (sources[1].revents)
            break;
        ssize_t size = read(inbox->input, buffer, READ_BYTES);
        if (size < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        has_ended = size <= 0;
        if (!has_ended)
            split(inbox, buffer, (size_t)size);
        else if (inbox->line->len > 0)
            end_line(inbox);
        if (inbox->parsed.messages.length > 0 || has_ended)
            deliver(inbox, has_ended);
    }
    return NULL;
}

Inbox *inbox_create(int descriptor, const InboxFormat *format)
{
    Inbox *inbox = g_new0(Inbox, 1);
    inbox->input = descriptor;
    inbox->news_wakeup = wakeup_create();
    inbox->stop_wakeup = wakeup_create();
    inbox->format = format;
    inbox->line = g_string_new(NULL);
    g_mutex_init(&inbox->mutex);
    g_cond_init(&inbox->has_room);
    /* If the pipe can hold a whole frame's message, the writer need not block partway. */
    system_grow_pipe(descriptor, READ_BYTES);
    inbox->thread = g_thread_new("inbox", receive, inbox);
    return inbox;
}

void inbox_free(Inbox *inbox)
{
    wakeup_set(inbox->stop_wakeup);
    g_mutex_lock(&inbox->mutex);
    inbox->is_freed = true;
    g_cond_signal(&inbox->has_room);
    g_mutex_unlock(&inbox->mutex);
    g_thread_join(inbox->thread);

    g_assert(inbox->parsed.messages.length == 0); /* the thread delivers after every read */
    g_queue_clear_full(&inbox->backlog.messages, inbox->format->release);
    g_string_free(inbox->line, TRUE);
    g_mutex_clear(&inbox->mutex);
    g_cond_clear(&inbox->has_room);
    close(inbox->news_wakeup);
    close(inbox->stop_wakeup);
    g_free(inbox);
}

int inbox_descriptor(const Inbox *inbox)
{
    return inbox->news_wakeup;
}

void inbox_note_news(Inbox *inbox)
{
    wakeup_clear(inbox->news_wakeup);
}

void *inbox_take(Inbox *inbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    void *message = queue_take(&inbox->backlog, inbox->format);
    if (inbox->backlog.bytes <= BACKLOG_BYTES / 2)
        g_cond_signal(&inbox->has_room);
    return message;
}

bool inbox_has_message(Inbox *inbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    return inbox->backlog.messages.length > 0;
}

bool inbox_is_done(Inbox *inbox)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    return inbox->has_ended && inbox->backlog.messages.length == 0;
}

bool inbox_is_closed(Inbox *inbox)
{
    struct pollfd source = {inbox->input, 0, 0};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&inbox->mutex);
    return inbox->has_ended || poll(&source, 1, 0) > 0;
}
