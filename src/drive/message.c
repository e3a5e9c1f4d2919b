#include "drive/message.h"

#include <string.h>

#include "base/text.h"

enum { BYTES_PER_VALUE = 100, BYTES_PER_MESSAGE = 1000 };

const char *message_file(void)
{
    return g_intern_static_string("stdin");
}

static Message *message_create(int64_t line)
{
    Message *message = g_new0(Message, 1);
    message->place = (Place){message_file(), (int)MIN(line, G_MAXINT), 1};
    message->faults = faults_create();
    message->bytes = BYTES_PER_MESSAGE;
    return message;
}

void message_free(Message *message)
{
    faults_free(message->faults);
    g_free(message->request);
    g_clear_pointer(&message->state, whole_state_free);
    yajl_tree_free(message->command);
    g_free(message);
}

bool message_fail(Message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    faults_error(message->faults, FAULT_BAD_VALUE, message->place, "%s", cause);
    return false;
}

bool message_fail_unknown(Message *message, const char *noun, const char *name,
                          const char *const *names)
{
    g_autofree char *quoted = text_quoted(name);
    g_autofree char *hint = text_suggestion(name, names);
    return message_fail(message, "there is no %s %s%s", noun, quoted, hint);
}

/* It still gets a reply if its request is in the part of the line that was read. */
static Message *message_too_long(const char *start, size_t length, int64_t line)
{
    Message *message = message_create(line);
    MessageInfo info = {0};
    WholeState *state = *start == '{' ? whole_state_parse(start, length, &info, NULL) : NULL;
    g_clear_pointer(&state, whole_state_free);
    if (info.request && g_utf8_validate(info.request, -1, NULL))
        message->request = g_steal_pointer(&info.request);
    g_free(info.request);
    message_fail(message, "the line is past the limit of %d MiB, and is skipped",
                 INBOX_LINE_BYTES >> 20);
    return message;
}

static bool decode_base64(Message *message, char *text, size_t *length)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t digits = strspn(text, DIGITS);
    size_t end = digits + strspn(text + digits, "=");
    if (end < *length)
        return message_fail(message, "the line is neither a JSON object nor Base64, from byte %zu",
                            end + 1);
    if (end % 4 != 0)
        return message_fail(message,
                            "the line is not a JSON object, and as Base64 it is cut short");
    g_base64_decode_inplace(text, length);
    text[*length] = '\0';
    return true;
}

static char *skip_blanks(char *text, size_t *length)
{
    size_t blanks = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    blanks += strspn(text + blanks, " \t\r\n");
    *length -= blanks;
    return text + blanks;
}

static void read_json(Message *message, const char *text, size_t length)
{
    g_autoptr(GError) error = NULL;
    MessageInfo info = {0};
    message->state = whole_state_parse(text, length, &info, &error);
    message->request = info.request;
    message->bytes += length + (message->state ? length : info.value_count * BYTES_PER_VALUE);
    if (error)
        message_fail(message, "%s", error->message);
    else if (!message->state && !(message->command = yajl_tree_parse(text, NULL, 0)))
        message_fail(message, "broken JSON: something follows the object");
}

Message *message_parse(char *text, size_t length, int64_t line)
{
    while (length > 0 && g_ascii_isspace(text[length - 1]))
        text[--length] = '\0';
    text = skip_blanks(text, &length);
    if (length == 0)
        return NULL;
    Message *message = message_create(line);
    bool is_encoded = *text != '{';
    if (is_encoded && !decode_base64(message, text, &length))
        return message;
    text = skip_blanks(text, &length);
    const char *stop = NULL;
    if (*text != '{')
        message_fail(message, "the line is not a JSON object, and nor is what it holds as Base64");
    else if (!g_utf8_validate_len(text, length, &stop))
        message_fail(message, "the JSON is not UTF-8, from byte %td", stop - text + 1);
    else
        read_json(message, text, length);
    return message;
}

static void *parse_line(char *text, size_t length, int64_t line, bool is_cut)
{
    return is_cut ? message_too_long(text, length, line) : message_parse(text, length, line);
}

static size_t bytes_of(const void *message)
{
    return ((const Message *)message)->bytes;
}

static bool is_replaceable(const void *data)
{
    const Message *message = data;
    return message->state && !message->request;
}

const InboxFormat MESSAGE_FORMAT = {parse_line, bytes_of, is_replaceable,
                                    (GDestroyNotify)message_free};

yajl_val message_value(const Message *message, const char *key)
{
    yajl_val value = json_member(message->command, key, yajl_t_any);
    return YAJL_IS_NULL(value) ? NULL : value;
}

const char *message_text(Message *message, const char *key)
{
    yajl_val value = message_value(message, key);
    const char *text = YAJL_GET_STRING(value);
    if (!value || (text && g_utf8_validate(text, -1, NULL)))
        return text;
    message_fail(message,
                 text ? "\"%s\" holds half of a surrogate pair" : "\"%s\" should be a string", key);
    return NULL;
}

double message_number(Message *message, const char *key, double fallback, double least, double most)
{
    yajl_val value = message_value(message, key);
    double number = 0;
    if (json_to_number(value, &number) && number >= least && number <= most)
        return number;
    if (value)
        message_fail(message, "\"%s\" should be a number from %.15g to %.15g", key, least, most);
    return fallback;
}

int64_t message_integer(Message *message, const char *key, int64_t fallback, int64_t least,
                        int64_t most)
{
    double number = message_number(message, key, (double)fallback, (double)least, (double)most);
    if (number == floor(number))
        return (int64_t)number;
    message_fail(message, "\"%s\" should be a whole number", key);
    return fallback;
}

bool message_needs(Message *message, const char *keys)
{
    g_auto(GStrv) needed = g_strsplit(keys, " ", -1);
    for (char **key = needed; *key; key++)
        if (!message_value(message, *key))
            message_fail(message, "%s needs the key \"%s\"", message_text(message, "op"), *key);
    return !message_has_failed(message);
}

bool message_allows(Message *message, const char *keys)
{
    g_autofree char *all = g_strconcat("op request", *keys ? " " : "", keys, NULL);
    g_auto(GStrv) allowed = g_strsplit(all, " ", -1);
    for (size_t i = 0; i < message->command->u.object.len && !message_has_failed(message); i++) {
        const char *key = message->command->u.object.keys[i];
        if (message_value(message, key) && !g_strv_contains((const char *const *)allowed, key))
            message_fail_unknown(message, "key", key, (const char *const *)allowed);
    }
    return !message_has_failed(message);
}
