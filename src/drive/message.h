/* One line from a driver: a whole state or a command, in JSON or in Base64 of it. The code that
 * carries it out adds to its faults, which are all reported at its line. */
#pragma once

#include "drive/whole_state.h"
#include "wire/inbox.h"
#include "wire/json_values.h"

typedef struct {
    Place place;
    Faults *faults;
    char *request; /* in JSON; NULL if it asks for no reply */
    size_t bytes;  /* about what it takes in memory */

    /* One of the two, or neither if the line is bad. */
    WholeState *state;
    yajl_val command;
} Message;

/* The file that a driver's places name. Its paths are relative to the working folder. */
const char *message_file(void);

/* NULL for a blank line. It may change `text`. */
Message *message_parse(char *text, size_t length, int64_t line);
void message_free(Message *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Message, message_free)

/* For an inbox of messages. */
extern const InboxFormat MESSAGE_FORMAT;

/* Adds an error and returns false. */
bool message_fail(Message *message, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "there is no NOUN "NAME"", with the nearest of the NULL-ended `names`. */
bool message_fail_unknown(Message *message, const char *noun, const char *name,
                          const char *const *names);

static inline bool message_has_failed(const Message *message)
{
    return faults_count_of(message->faults, SEVERITY_ERROR) > 0;
}

/* A command's values, which the caller does not free. One that is absent or null gives NULL or the
 * fallback. So does one of the wrong kind, but that also adds an error. */
yajl_val message_value(const Message *message, const char *key);
const char *message_text(Message *message, const char *key);
double message_number(Message *message, const char *key, double fallback, double least,
                      double most);
int64_t message_integer(Message *message, const char *key, int64_t fallback, int64_t least,
                        int64_t most);

/* `keys` has spaces between them. The first fails if the command lacks one of them, and the second
 * if it has any other. */
bool message_needs(Message *message, const char *keys);
bool message_allows(Message *message, const char *keys);
