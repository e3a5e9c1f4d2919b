/* The text of an attribute into a list of names, and into the selectors that some of them are. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "load/scene/reader.h"

#define SPACES " \t\r\n"
#define QUOTES "'\""

Name read_word(SceneReader *reader, const Element *element, const char *name, NameUseKind kind)
{
    Name word = name_intern(element_value(element, name));
    refer(reader, (NameUse){kind, word, element_place_of(element, name)});
    return word;
}

const Name *read_words(SceneReader *reader, const Element *element, const char *name,
                       NameUseKind kind)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return NULL;
    g_auto(GStrv) words = g_strsplit_set(attribute->value, SPACES, -1);
    Name *names = scene_own(reader->scene, g_new0(Name, g_strv_length(words) + 1), g_free);
    Name *next = names;
    for (char **word = words; *word; word++) {
        *next = name_intern(*word);
        refer(reader, (NameUse){kind, *next, attribute->place});
        next += *next != NULL;
    }
    return names;
}

const Name *one_name(SceneReader *reader, Name name)
{
    return scene_copy(reader->scene, (Name[]){name, NULL}, 2 * sizeof(Name));
}

typedef struct {
    SceneReader *reader;
    const char *text, *at;
    Place place;
    GArray *names, *follows_space; /* as in NameList */
    guint included;                /* how many came before "but not"; 0 if that has not come */
    bool has_failed;
} ListParser;

static void fail_in_list(ListParser *parser, const char *cause)
{
    g_autofree char *whole = text_quoted(parser->text);
    if (!parser->has_failed)
        faults_error(parser->reader->faults, FAULT_BAD_VALUE, parser->place, "in the names %s: %s",
                     whole, cause);
    parser->has_failed = true;
}

static Selector *add_selector(ListParser *parser, Selector selector)
{
    GPtrArray *all = parser->reader->scene->selectors;
    if (all->len >= LIMIT_SELECTORS) {
        faults_error(parser->reader->faults, FAULT_LIMIT, parser->reader->scene->written->place,
                     "the scene is past the limit of %d ways of picking things by their "
                     "properties, tiles or names",
                     LIMIT_SELECTORS);
        parser->has_failed = true;
        return NULL;
    }
    g_ptr_array_add(all, g_memdup2(&selector, sizeof selector));
    return all->pdata[all->len - 1];
}

/* A quoted text, or else a bare word that ends before any of `stops`. The caller frees it. */
static char *take_word(ListParser *parser, const char *stops)
{
    const char *start = parser->at;
    if (!*start || !strchr(QUOTES, *start)) {
        parser->at += strcspn(start, stops);
        return g_strndup(start, (size_t)(parser->at - start));
    }
    const char *end = strchrnul(start + 1, *start);
    if (!*end)
        fail_in_list(parser, "a quote is not closed");
    parser->at = end + (*end != '\0');
    return g_strndup(start + 1, (size_t)(end - start - 1));
}

/* "7", "10-20", "*" or "shaped". */
static bool parse_range(const char *text, Selector *selector)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    guint64 first = 0;
    guint64 last = G_MAXUINT32;
    selector->needs_shape = strcmp(text, "shaped") == 0;
    bool is_range =
        selector->needs_shape || strcmp(text, "*") == 0 ||
        (ends[0] && g_ascii_string_to_unsigned(ends[0], 10, 0, G_MAXUINT32, &first, NULL) &&
         g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, 0, G_MAXUINT32, &last, NULL));
    selector->first = (uint32_t)MIN(first, last);
    selector->last = (uint32_t)MAX(first, last);
    return is_range;
}

/* One name, which may be a selector. `*is_bare` tells whether it is a plain word without quotes. */
static Name take_term(ListParser *parser, bool *is_bare)
{
    bool is_quoted = strchr(QUOTES, *parser->at) != NULL;
    g_autofree char *word = take_word(parser, SPACES ",=");
    bool has_value = *parser->at == '=';
    parser->at += has_value;
    g_autofree char *rest = take_word(parser, has_value || is_quoted ? SPACES "," : SPACES ",=");
    g_autofree char *whole = g_strconcat(word, has_value ? "=" : "", rest, NULL);
    char *colon = is_quoted && !*rest ? NULL : strrchr(whole, ':');

    Selector selector = {SELECT_BY_PATTERN, name_intern(whole), name_intern(word)};
    *is_bare = false;
    if (!*word) {
        fail_in_list(parser, has_value ? "expected a property before the =, with no space between"
                                       : "a name is empty");
    } else if (has_value) {
        selector.kind = SELECT_BY_PROPERTY;
        selector.value = *rest ? name_intern(rest) : "";
    } else if (colon && colon > whole && parse_range(colon + 1, &selector)) {
        *colon = '\0';
        selector.kind = SELECT_BY_TILE;
        selector.subject = name_intern(whole);
    } else if (*rest) {
        fail_in_list(parser, "expected a space or a comma after a closing quote");
    } else if (!strchr(word, '*')) {
        *is_bare = !is_quoted;
        return selector.name;
    }
    if (!parser->has_failed && !selectors_find(parser->reader->scene->selectors, selector.name))
        add_selector(parser, selector);
    return selector.name;
}

static bool take_but_not(ListParser *parser)
{
    const char *at = parser->at;
    if (!g_str_has_prefix(at, "but") || !g_ascii_isspace(at[3]))
        return false;
    at += 3 + strspn(at + 3, SPACES);
    if (!g_str_has_prefix(at, "not") || (at[3] && !g_ascii_isspace(at[3])))
        return false;
    parser->at = at + 3;
    return true;
}

static void list_parser_release(ListParser *parser)
{
    g_array_unref(parser->names);
    g_array_unref(parser->follows_space);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ListParser, list_parser_release)

static ListParser parse_list(SceneReader *reader, const char *text, Place place)
{
    ListParser parser = {reader,
                         text,
                         text,
                         place,
                         g_array_new(FALSE, FALSE, sizeof(Name)),
                         g_array_new(FALSE, FALSE, sizeof(bool))};
    bool was_bare = false;
    while (*(parser.at += strspn(parser.at, SPACES)) && !parser.has_failed) {
        if (*parser.at == ',') {
            parser.at++;
            was_bare = false;
        } else if (take_but_not(&parser)) {
            if (parser.names->len == 0 || parser.included > 0)
                fail_in_list(&parser, "\"but not\" comes once, with names on both sides");
            parser.included = parser.names->len;
            was_bare = false;
        } else {
            bool is_bare = false;
            Name name = take_term(&parser, &is_bare);
            g_array_append_val(parser.names, name);
            g_array_append_vals(parser.follows_space, &(bool){is_bare && was_bare}, 1);
            was_bare = is_bare;
        }
    }
    if (parser.names->len == parser.included)
        fail_in_list(&parser, "expected a name at the end");
    return parser;
}

/* The names from `start` to `end` as a new list. It must last until the names are checked. */
static Name *cut_list(const ListParser *parser, guint start, guint end, NameUseKind kind)
{
    Name *names = g_new0(Name, end - start + 1);
    memcpy(names, &g_array_index(parser->names, Name, start), (end - start) * sizeof(Name));
    NameList list = {names,
                     g_memdup2(&g_array_index(parser->follows_space, bool, start), end - start),
                     {kind, .place = parser->place}};
    g_array_append_val(parser->reader->name_lists, list);
    return names;
}

static Selector *add_list_selector(ListParser *parser, Name name)
{
    guint count = parser->names->len;
    for (guint i = 0; i < count; i++) {
        Name each = g_array_index(parser->names, Name, i);
        if (name_is_reserved(each))
            fail_in_list(parser, "self, other and pointer cannot be mixed with other names here");
    }
    Selector *selector =
        parser->has_failed ? NULL : add_selector(parser, (Selector){SELECT_BY_NAMES, name});
    if (selector)
        selector->included =
            cut_list(parser, 0, parser->included ? parser->included : count, REFER_TO_THING);
    if (selector && parser->included)
        selector->excluded = cut_list(parser, parser->included, count, REFER_TO_THING);
    return selector;
}

/* One name for the whole list: its own text, in brackets so that nothing else has that name. */
static Name name_for_list(ListParser *parser, NameUseKind kind)
{
    Name name = parser->has_failed ? NULL : g_array_index(parser->names, Name, 0);
    if (name && parser->names->len > 1) {
        g_autofree char *text = g_strconcat("(", parser->text, ")", NULL);
        name = name_intern(text);
        if (!selectors_find(parser->reader->scene->selectors, name) &&
            !add_list_selector(parser, name))
            return NULL;
    }
    refer(parser->reader, (NameUse){kind, name, parser->place});
    return name;
}

Name parse_name(SceneReader *reader, const char *text, Place place, NameUseKind kind)
{
    g_auto(ListParser) parser = parse_list(reader, text, place);
    return name_for_list(&parser, kind);
}

Name read_name(SceneReader *reader, const Element *element, const char *name, NameUseKind kind)
{
    const Attribute *attribute = element_attribute(element, name);
    return attribute ? parse_name(reader, attribute->value, attribute->place, kind) : NULL;
}

const Name *read_names(SceneReader *reader, const Element *element, const char *name,
                       NameUseKind kind)
{
    const Attribute *attribute = element_attribute(element, name);
    if (!attribute)
        return NULL;
    g_auto(ListParser) parser = parse_list(reader, attribute->value, attribute->place);
    if (parser.has_failed || parser.included > 0)
        return one_name(reader, name_for_list(&parser, kind));
    return scene_own(reader->scene, cut_list(&parser, 0, parser.names->len, kind), g_free);
}

const Name *read_obstacles(SceneReader *reader, const Element *element, const char *name)
{
    const Name *names = read_names(reader, element, name, REFER_TO_COLLIDER);
    if (names_contain(names, NAME_SELF) || names_contain(names, NAME_OTHER))
        value_reject(reader->faults, element_attribute(element, name),
                     "ids, templates or tags, not self or other");
    return names;
}

const Name *read_holders(SceneReader *reader, const Element *element, Name variable)
{
    const Name *names = read_names(reader, element, "node", REFER_TO_NODE);
    GArray *lists = reader->name_lists;
    NameList *last = lists->len > 0 ? &g_array_index(lists, NameList, lists->len - 1) : NULL;
    if (last && last->names == names)
        last->variable = variable;
    else if (*names)
        refer(reader, (NameUse){REFER_TO_VARIABLE, variable, element_place_of(element, "var"),
                                .holder = *names});
    return names;
}

Selector *read_selector(SceneReader *reader, const Element *element, Name name)
{
    const Attribute *names = element_attribute(element, "of");
    if (!names)
        return add_selector(&(ListParser){reader}, (Selector){SELECT_BY_NAMES, name});
    g_auto(ListParser) parser = parse_list(reader, names->value, names->place);
    return add_list_selector(&parser, name);
}
