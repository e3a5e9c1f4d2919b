/* The texts that formulas make. They are all freed together when the next tick begins. */
#include <string.h>

#include "base/text.h"
#include "sim/evaluate.h"
#include "sim/tick_budget.h"

static Value keep(Sim *sim, const char *text, size_t length)
{
    if (length > LIMIT_TEXT_BYTES)
        world_halt(sim, *sim->current_place, "this makes a text that is past the limit of %d bytes",
                   LIMIT_TEXT_BYTES);
    bool fits =
        length <= LIMIT_TEXT_BYTES && tick_budget_spend(sim, STEPS_OF_A_BYTE * (int64_t)length);
    return text_value(
        fits && length > 0 ? g_string_chunk_insert_len(sim->texts, text, (gssize)length) : "");
}

Value text_keep(Sim *sim, Value value)
{
    return value.text ? keep(sim, value.text, strlen(value.text)) : value;
}

const char *text_spell(Sim *sim, Value value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_value(text, value);
    return keep(sim, text->str, text->len).text;
}

Value text_join(const Context *context, const TextPiece *pieces)
{
    g_autoptr(GString) text = g_string_new(pieces->words);
    for (; pieces->value && text->len <= LIMIT_TEXT_BYTES; pieces++) {
        append_value(text, evaluate_value(context, pieces->value));
        g_string_append(text, pieces[1].words);
    }
    return keep(context->sim, text->str, text->len);
}

static bool is_separator(const char *at, const char *separators)
{
    return g_utf8_strchr(separators, -1, g_utf8_get_char(at)) != NULL;
}

/* Parts that hold only white space do not count. */
Value text_part(Sim *sim, const char *text, double number, const char *separators)
{
    separators = separators ? separators : ", \t\r\n";
    if (!tick_budget_spend(sim, (int64_t)(strlen(text) * strlen(separators))))
        return text_value("");
    for (double count = 0; *text;) {
        while (*text && (g_ascii_isspace(*text) || is_separator(text, separators)))
            text = g_utf8_next_char(text);
        const char *start = text;
        const char *end = text;
        while (*text && !is_separator(text, separators)) {
            bool is_space = g_ascii_isspace(*text);
            text = g_utf8_next_char(text);
            end = is_space ? end : text;
        }
        if (++count == floor(number + EPSILON))
            return keep(sim, start, (size_t)(end - start));
    }
    return text_value("");
}

Value properties_read(Sim *sim, const GArray *properties, const char *name)
{
    const Property *exact = property_find(properties, name);
    if (exact || !properties)
        return property_value(exact);
    g_autofree char *key = g_strndup(name, strcspn(name, "="));
    const char *value = name[strlen(key)] ? name + strlen(key) + 1 : "*";
    g_autofree char *items = g_strconcat(key, ".*", NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < properties->len && text->len <= LIMIT_TEXT_BYTES; i++) {
        const Property *each = &g_array_index(properties, Property, i);
        if (!tick_budget_spend(sim, (int64_t)(strlen(each->name) * strlen(items))))
            break;
        if ((text_matches(key, each->name) || text_matches(items, each->name)) && *each->value &&
            tick_budget_spend(sim, (int64_t)(strlen(each->value) * strlen(value))) &&
            text_matches(value, each->value))
            g_string_append(g_string_append(text, text->len > 0 ? ", " : ""), each->value);
    }
    return keep(sim, text->str, text->len);
}
