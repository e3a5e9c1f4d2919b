#include "drive/whole_state.h"

#include <math.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "base/error.h"
#include "base/limits.h"

typedef enum { NUMBER, STRING, NAME, PATHS, OBJECT, OBJECTS, FLAG } Type;

typedef struct Member {
    const char *key;
    Type type;
    bool is_needed;
    size_t offset; /* in the StateItem; for OBJECTS, of its list in the WholeState */
    double least, most;
    const struct Member *members; /* ends with a NULL key */
} Member;

#define AT(field) offsetof(StateItem, field)

static const Member LOCATION[] = {{"x", NUMBER, true, AT(x), -LIMIT_COORDINATE, LIMIT_COORDINATE},
                                  {"y", NUMBER, true, AT(y), -LIMIT_COORDINATE, LIMIT_COORDINATE},
                                  {0}};
static const Member SIZE[] = {{"width", NUMBER, true, AT(width), 0, LIMIT_COORDINATE},
                              {"height", NUMBER, true, AT(height), 0, LIMIT_COORDINATE},
                              {0}};
static const Member COLOUR[] = {{"r", NUMBER, true, AT(red), 0, 255},
                                {"g", NUMBER, true, AT(green), 0, 255},
                                {"b", NUMBER, true, AT(blue), 0, 255},
                                {"a", NUMBER, false, AT(alpha), 0, 255},
                                {0}};
static const Member SPRITE[] = {
    {"id", NAME, false, AT(id)},
    {"images", PATHS, true, AT(images)},
    {"location", OBJECT, true, .members = LOCATION},
    {"size", OBJECT, .members = SIZE},
    {"frame_delay", NUMBER, false, AT(frame_delay), 0, LIMIT_COORDINATE},
    {0}};
static const Member TEXT[] = {{"id", NAME, false, AT(id)},
                              {"content", STRING, true, AT(content)},
                              {"location", OBJECT, true, .members = LOCATION},
                              {"size", NUMBER, false, AT(size), 1, LIMIT_TEXT_SIZE},
                              {"font_family", STRING, false, AT(font)},
                              {"color", OBJECT, .members = COLOUR},
                              {0}};
static const Member WINDOW[] = {{"width", NUMBER, false, AT(width), 1, LIMIT_VIEW_SIDE},
                                {"height", NUMBER, false, AT(height), 1, LIMIT_VIEW_SIDE},
                                {"background", STRING, false, AT(background)},
                                {"title", STRING, false, AT(title)},
                                {"icon_path", STRING, false, AT(icon)},
                                {0}};
static const Member STATE[] = {
    {"window", OBJECT, .members = WINDOW},
    {"sprites", OBJECTS, false, offsetof(WholeState, sprites), .members = SPRITE},
    {"text", OBJECTS, false, offsetof(WholeState, texts), .members = TEXT},
    {"default_font", STRING, false, AT(font)},
    {"fps", NUMBER, false, AT(fps), 0, LIMIT_COORDINATE},
    {0}};
static const Member ROOT = {"", OBJECT, .members = STATE};
static const unsigned CONTENT_KEYS = 7; /* a bit each for "window", "sprites" and "text" */

static const StateItem BLANK = {
    .width = NAN, .height = NAN, .frame_delay = 100, .size = 16, .alpha = 255};

/* An object or a list that has not ended yet, and whose meaning is known. */
typedef struct {
    const Member *member;
    bool is_list;
    unsigned seen; /* a bit for each member, or the length of a list */
} Open;

typedef struct {
    WholeState *state;
    StateItem *item;
    GString *paths;
    GError *error; /* the first, which counts only if this turns out to be a state */

    Open open[4];
    int known_depth, depth;
    const Member *member; /* of the key just read; NULL if it is unknown */

    yajl_handle parser;
    const char *text;
    MessageInfo *info;
    size_t request_start; /* 0 unless that value is being read */
    bool is_at_op, is_command;
} Reader;

static void reject(Reader *reader, const char *key, const char *complaint)
{
    if (reader->error)
        return;
    g_autoptr(GString) path = g_string_new(NULL);
    for (const Open *open = reader->open + 1; open < reader->open + reader->known_depth; open++) {
        if (!open[-1].is_list)
            g_string_append_printf(path, ".%s", open->member->key);
        if (open->is_list)
            g_string_append_printf(path, "[%u]", open->seen - 1);
    }
    g_string_append_printf(path, "%s%s", key ? "." : "", key ? key : "");
    fail(&reader->error, "%s %s", path->str + 1, complaint);
}

static void reject_value(Reader *reader, const Member *member, bool is_in_list)
{
    static const char *const kinds[][2] = {[STRING] = {"a string"},
                                           [NAME] = {"a string"},
                                           [PATHS] = {"a list of file names", "a file's name"},
                                           [OBJECT] = {"an object"},
                                           [OBJECTS] = {"a list", "an object"}};
    g_autofree char *complaint =
        member->type == NUMBER
            ? g_strdup_printf("should be a number from %.0f to %.0f", member->least, member->most)
            : g_strconcat("should be ", kinds[member->type][is_in_list], NULL);
    reject(reader, is_in_list ? NULL : member->key, complaint);
}

/* The request is cut out of the text, so that it is echoed just as it was written. */
static int end_value(Reader *reader)
{
    reader->is_command |= reader->is_at_op && reader->depth == 1;
    if (reader->request_start && reader->depth == 1) {
        const char *start = reader->text + reader->request_start;
        start += strspn(start, " \t\r\n:");
        const char *end = reader->text + yajl_get_bytes_consumed(reader->parser);
        g_free(reader->info->request);
        reader->info->request = g_strdelimit(g_strndup(start, (size_t)(end - start)), "\r\n", ' ');
        reader->request_start = 0;
    }
    return ++reader->info->value_count <= LIMIT_MESSAGE_VALUES;
}

/* The member that a value of this type is for. NULL if it is to be passed over. */
static const Member *begin_value(Reader *reader, Type type)
{
    if (reader->depth > reader->known_depth)
        return NULL;
    Open *open = &reader->open[reader->depth - 1];
    const Member *member = open->is_list ? open->member : reader->member;
    if (!member)
        return NULL;
    open->seen =
        open->is_list ? open->seen + 1 : open->seen | 1U << (member - open->member->members);
    Type wanted = !open->is_list ? member->type : member->type == PATHS ? STRING : OBJECT;
    if (type == wanted || (wanted == NAME && type <= STRING) ||
        (wanted == PATHS && type == OBJECTS))
        return member;
    reject_value(reader, member, open->is_list);
    return NULL;
}

static void *field_for(const Reader *reader, const Member *member)
{
    return (char *)reader->item + member->offset;
}

static void take_text(Reader *reader, const Member *member, const char *text, size_t length)
{
    if (length > LIMIT_TEXT_BYTES) {
        reject(reader, member->type == PATHS ? NULL : member->key, "is past the limit of 64 KiB");
    } else if (member->type != PATHS) {
        /* An escape may stand for a zero, or for half of a surrogate pair. */
        g_autofree char *valid = g_utf8_validate_len(text, length, NULL)
                                     ? NULL
                                     : g_utf8_make_valid(text, (gssize)length);
        *(const char **)field_for(reader, member) = g_string_chunk_insert_len(
            reader->state->strings, valid ? valid : text, valid ? -1 : (gssize)length);
    } else if (length == 0 || memchr(text, '\n', length) ||
               !g_utf8_validate_len(text, length, NULL)) {
        reject_value(reader, member, true);
    } else {
        g_string_append_c(g_string_append_len(reader->paths, text, (gssize)length), '\n');
    }
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    const Member *member = begin_value(context, STRING);
    if (member)
        take_text(context, member, (const char *)text, length);
    return end_value(context);
}

/* Most are small whole numbers, for which strtod takes a tenth of a state's time. */
static double number_of(const char *text, size_t length)
{
    int whole = 0;
    size_t digits = 0;
    for (; digits < MIN(length, 9) && g_ascii_isdigit(text[digits]); digits++)
        whole = 10 * whole + text[digits] - '0';
    return digits == length ? whole : g_ascii_strtod(text, NULL);
}

static int on_number(void *context, const char *text, size_t length)
{
    Reader *reader = context;
    const Member *member = begin_value(reader, NUMBER);
    if (member && member->type == NAME) {
        take_text(reader, member, text, length);
    } else if (member) {
        double *number = field_for(reader, member);
        *number = number_of(text, length);
        if (*number < member->least || *number > member->most)
            reject_value(reader, member, false);
    }
    return end_value(reader);
}

static int on_flag(void *context, G_GNUC_UNUSED int value)
{
    begin_value(context, FLAG);
    return end_value(context);
}

static bool is_key(const char *known, const char *key, size_t length)
{
    size_t same = 0;
    while (same < length && known[same] && known[same] == key[same])
        same++;
    return same == length && !known[same];
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
    Reader *reader = context;
    const char *key = (const char *)bytes;
    if (reader->depth > reader->known_depth)
        return 1;
    if (reader->depth == 1) {
        reader->is_at_op = is_key("op", key, length);
        if (is_key("request", key, length))
            reader->request_start = yajl_get_bytes_consumed(reader->parser);
    }
    const Member *member = reader->open[reader->depth - 1].member->members;
    while (member->key && !is_key(member->key, key, length))
        member++;
    reader->member = member->key ? member : NULL;
    return 1;
}

static int open_value(Reader *reader, Type type)
{
    const Member *member = reader->depth == 0 ? &ROOT : begin_value(reader, type);
    if (member)
        reader->open[reader->known_depth++] = (Open){member, type == OBJECTS};
    if (member && member->type == OBJECTS && type == OBJECT) {
        GArray *items = *(GArray **)((char *)reader->state + member->offset);
        reader->item = &g_array_index(g_array_append_val(items, BLANK), StateItem, items->len - 1);
    }
    return ++reader->depth <= LIMIT_NESTING;
}

static int on_object(void *context)
{
    return open_value(context, OBJECT);
}

static int on_list(void *context)
{
    return open_value(context, OBJECTS);
}

static void close_known(Reader *reader, const Open *open)
{
    const Member *members = open->member->members;
    for (size_t i = 0; !open->is_list && members[i].key; i++)
        if (members[i].is_needed && !(open->seen & 1U << i))
            reject(reader, members[i].key, "is missing");
    if (open->member->type == PATHS) {
        reader->item->images =
            g_string_chunk_insert_const(reader->state->strings, reader->paths->str);
        g_string_truncate(reader->paths, 0);
    }
    if (open->member->type == OBJECTS)
        reader->item = &reader->state->window;
    reader->known_depth--;
}

static int on_end(void *context)
{
    Reader *reader = context;
    if (reader->depth-- == reader->known_depth)
        close_known(reader, &reader->open[reader->depth]);
    return end_value(reader);
}

static int on_null(void *context)
{
    Reader *reader = context;
    if (reader->depth == 1) {
        reader->request_start = 0;
        reader->is_at_op = false;
    }
    return end_value(reader);
}

static bool run_parser(Reader *reader, size_t length, GError **error)
{
    yajl_config(reader->parser, yajl_dont_validate_strings, 1);
    yajl_status status = yajl_parse(reader->parser, (const unsigned char *)reader->text, length);
    if (status == yajl_status_client_canceled)
        return fail(error, "the line is past the limit of %d values, nested %d deep",
                    LIMIT_MESSAGE_VALUES, LIMIT_NESTING);
    if (status == yajl_status_ok)
        return reader->depth == 0 || fail(error, "the line ends before its JSON is closed");
    unsigned char *words = yajl_get_error(reader->parser, 0, NULL, 0);
    const char *cause = strchr((const char *)words, ':') + 2;
    fail(error, "broken JSON near byte %zu: %.*s", yajl_get_bytes_consumed(reader->parser),
         (int)strcspn(cause, "\n"), cause);
    yajl_free_error(reader->parser, words);
    return false;
}

static bool is_valid_state(Reader *reader, GError **error)
{
    if (reader->error)
        return fail(error, "%s", reader->error->message);
    if (!(reader->open[0].seen & CONTENT_KEYS))
        return fail(error,
                    "a command needs \"op\", and a state \"window\", \"sprites\" or \"text\"");
    return reader->state->sprites->len + reader->state->texts->len <= LIMIT_STATE_ITEMS ||
           fail(error, "the state is past the limit of %d sprites and texts", LIMIT_STATE_ITEMS);
}

WholeState *whole_state_parse(const char *text, size_t length, MessageInfo *info, GError **error)
{
    static const yajl_callbacks callbacks = {on_null,   on_flag,   NULL,      NULL,
                                             on_number, on_string, on_object, on_key,
                                             on_end,    on_list,   on_end};
    WholeState *state = g_new(WholeState, 1);
    *state = (WholeState){BLANK, g_array_new(FALSE, FALSE, sizeof(StateItem)),
                          g_array_new(FALSE, FALSE, sizeof(StateItem)), g_string_chunk_new(4096)};
    g_autoptr(GString) paths = g_string_new(NULL);
    Reader reader = {state, &state->window, paths, .text = text, .info = info};
    reader.parser = yajl_alloc(&callbacks, NULL, &reader);
    if (!run_parser(&reader, length, error) || reader.is_command || !is_valid_state(&reader, error))
        g_clear_pointer(&state, whole_state_free);
    g_clear_error(&reader.error);
    yajl_free(reader.parser);
    return state;
}

void whole_state_free(WholeState *state)
{
    g_array_unref(state->sprites);
    g_array_unref(state->texts);
    g_string_chunk_free(state->strings);
    g_free(state);
}
