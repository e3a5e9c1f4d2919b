/* Lines from a descriptor, read and parsed by a thread of the inbox's own. Memory is bounded: a
 * line past the limit is cut, and the writer waits while the backlog is full. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Inbox Inbox;

enum { INBOX_LINE_BYTES = 16 << 20 };

typedef struct {
    /* `text` has no line break, and if it `is_cut`, is only the start. Returns NULL to skip it. */
    void *(*parse)(char *text, size_t length, int64_t line, bool is_cut);
    size_t (*bytes_of)(const void *message);

    /* Of consecutive replaceable messages, only the last is kept. */
    bool (*is_replaceable)(const void *message);
    GDestroyNotify release;
} InboxFormat;

Inbox *inbox_create(int descriptor, const InboxFormat *format);
void inbox_free(Inbox *inbox);

/* Becomes readable when messages arrive or the input ends, and stays so until inbox_note_news. */
int inbox_descriptor(const Inbox *inbox);
void inbox_note_news(Inbox *inbox);

/* The oldest message, for the caller to release, or NULL. It never waits. */
void *inbox_take(Inbox *inbox);
bool inbox_has_message(Inbox *inbox);

/* Whether the input has ended and all of it has been taken. */
bool inbox_is_done(Inbox *inbox);

/* Whether the writer has closed its end, whatever is still to be read. */
bool inbox_is_closed(Inbox *inbox);
