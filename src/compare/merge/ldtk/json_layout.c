#include "compare/merge/ldtk/json_layout.h"

#include "compare/merge/cursor.h"

#define HEADER "\"__header__\""

/* LDtk's measures. The lengths are estimates, and not counts of letters. */
enum {
    LONGEST_LINE = 85,
    LONG_LIST = 99,
    MEMBER_LENGTH = 10,
    MOST_ITEMS_MEASURED = 5,
    MOST_SHORT_NUMBERS = 49,
    NUMBERS_IN_A_ROW = 35,
};

typedef struct {
    GString *out;
    bool is_minified;
    int depth;
} Writer;

static bool is_number(const char *at)
{
    return *at == '-' || g_ascii_isdigit(*at);
}

static bool is_end(const char *at)
{
    return *at == ']' || *at == '}';
}

/* From the end of a key or a value to the start of the next, or to the closing bracket. */
static const char *after_separator(const char *at)
{
    at = after_space(at);
    return *at == ',' || *at == ':' ? after_space(at + 1) : at;
}

static const char *value_of_item(const char *container, const char *item)
{
    return *container == '{' ? after_separator(after_json_value(item)) : item;
}

static const char *next_item(const char *container, const char *item)
{
    return after_separator(after_json_value(value_of_item(container, item)));
}

/* Stops past the largest count that makes a difference. */
static int count_items(const char *container)
{
    int most = *container == '{'                       ? LONGEST_LINE / MEMBER_LENGTH
               : is_number(after_space(container + 1)) ? LONGEST_LINE
                                                       : MOST_ITEMS_MEASURED;
    int count = 0;
    for (const char *item = after_space(container + 1); !is_end(item) && count <= most; count++)
        item = next_item(container, item);
    return count;
}

static int estimate_scalar(const char *at)
{
    size_t length = (size_t)(after_json_value(at) - at);
    if (*at == '"')
        return (int)MIN(g_utf8_strlen(at, (gssize)length), LONG_LIST);
    return *at == 'f' || memchr(at, '.', length) ? 5 : 4;
}

static int estimate(const char *at, bool is_nested)
{
    if (*at != '{' && *at != '[')
        return estimate_scalar(at);
    const char *first = after_space(at + 1);
    int count = count_items(at);
    if (*at == '[' && count == 0)
        return 2;
    if (*at == '[' && is_number(first) && count <= MOST_SHORT_NUMBERS)
        return count;
    if (is_nested || count > MOST_ITEMS_MEASURED)
        return *at == '{' ? count * MEMBER_LENGTH : LONG_LIST;
    int sum = 0;
    for (const char *item = first; !is_end(item); item = next_item(at, item))
        sum += estimate(value_of_item(at, item), true);
    return sum;
}

typedef enum { TIGHT, SPACED, ITEM_A_LINE, ROWS_OF_NUMBERS } Style;

static Style style_of(const Writer *writer, const char *at, bool is_header)
{
    const char *first = after_space(at + 1);
    if (writer->is_minified || is_end(first))
        return TIGHT;
    bool has_numbers = *at == '[' && is_number(first);
    if (has_numbers && count_items(at) > LONGEST_LINE)
        return ROWS_OF_NUMBERS;
    if (is_header || estimate(at, false) > LONGEST_LINE)
        return ITEM_A_LINE;
    bool has_one_item = *at == '[' && count_items(at) == 1 && *first != 't' && *first != 'f';
    return has_numbers || has_one_item ? TIGHT : SPACED;
}

static void start_line(const Writer *writer)
{
    g_string_append_c(writer->out, '\n');
    for (int i = 0; i < writer->depth; i++)
        g_string_append_c(writer->out, '\t');
}

static void write_space(const Writer *writer, Style style, bool starts_row)
{
    if (style == ITEM_A_LINE || (style == ROWS_OF_NUMBERS && starts_row))
        start_line(writer);
    else if (style == SPACED)
        g_string_append_c(writer->out, ' ');
}

/* Each returns the end of what it has written. */
static const char *copy_value(const Writer *writer, const char *at)
{
    const char *end = after_json_value(at);
    g_string_append_len(writer->out, at, end - at);
    return end;
}

static const char *write_value(Writer *writer, const char *at, bool is_header)
{
    if (*at != '{' && *at != '[')
        return copy_value(writer, at);
    Style style = style_of(writer, at, is_header);
    g_string_append_c(writer->out, *at);
    writer->depth += style >= ITEM_A_LINE;
    const char *item = after_space(at + 1);
    size_t count = 0;
    for (; !is_end(item); count++) {
        g_string_append(writer->out, count ? "," : "");
        write_space(writer, style, count % NUMBERS_IN_A_ROW == 0);
        bool starts_header = *at == '{' && strncmp(item, HEADER, strlen(HEADER)) == 0;
        if (*at == '{') {
            item = after_separator(copy_value(writer, item));
            bool is_empty_object = *item == '{' && is_end(after_space(item + 1));
            g_string_append(writer->out, is_empty_object       ? " : "
                                         : writer->is_minified ? ":"
                                                               : ": ");
        }
        item = after_separator(write_value(writer, item, starts_header));
    }
    if (style == ROWS_OF_NUMBERS && count % NUMBERS_IN_A_ROW == 0)
        start_line(writer);
    writer->depth -= style >= ITEM_A_LINE;
    write_space(writer, style, true);
    g_string_append_c(writer->out, *item);
    return item + 1;
}

char *json_in_ldtk_layout(const char *json, bool is_minified)
{
    Writer writer = {g_string_new(NULL), is_minified};
    const char *end = write_value(&writer, after_space(json), true);
    return g_string_free(g_string_append(writer.out, end), FALSE);
}
