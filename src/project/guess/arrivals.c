/* Where doors arrive. Each other text that they have is tried on the levels that they lead to: two
 * numbers as a cell or a point, and any other as the name or a property of an object. */
#include <string.h>

#include "base/text.h"
#include "project/guess/mentions.h"
#include "project/guess/words.h"
#include "project/links.h"

enum { MOST_TRIED = 12, MOST_PARTS = 4 };

/* A door, with the formulas that could say where it arrives. */
typedef struct {
    const Node *level;  /* that it leads to */
    GHashTable *values; /* the text that each formula gives; both are owned */
} Trial;

/* Names for pairs of numbers that are not where a door arrives. */
static const char NO_PLACES[] =
    "offset, size, speed, scale, dir*, velocity, camera, patrol, path, route, waypoint";

/* A formula, and the property that it reads or NULL. */
typedef struct {
    Name formula, key;
} Reading;

typedef struct {
    const Convention *convention;
    GArray *trials, *readings;
} Search;

static void trial_release(void *trial)
{
    g_hash_table_unref(((Trial *)trial)->values);
}

/* The caller frees it. */
static char *spell_property(Name key)
{
    bool is_plain = g_ascii_isalpha(*key) &&
                    !key[strspn(key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] &&
                    !field_named(key) && !g_strv_contains(MEASURE_NAMES, key) &&
                    !g_strv_contains(QUERY_NAMES, key);
    return g_strdup_printf(is_plain ? "self.%s" : "property(self, '%s')", key);
}

static void add_value(Search *search, Trial *trial, Reading reading, const char *value)
{
    enum { MOST_READINGS = 100 }; /* each pair of them is tried */
    g_hash_table_insert(trial->values, (void *)reading.formula, g_strdup(value));
    for (guint i = 0; i < search->readings->len; i++)
        if (g_array_index(search->readings, Reading, i).formula == reading.formula)
            return;
    if (search->readings->len < MOST_READINGS)
        g_array_append_val(search->readings, reading);
}

/* The parts of the door's text that come after the level's name. */
static void add_later_parts(Search *search, Trial *trial, const Mention *door,
                            const Catalogue *catalogue)
{
    Form form = search->convention->form;
    const char *text = door->value;
    if (form == FORM_FILE_IN_TEXT)
        g_free(links_file_in_text(catalogue, door->value, &text));
    g_auto(GStrv) parts = split_into_parts(text, form);
    guint first = form_part(form);
    for (guint i = first; i < MIN(g_strv_length(parts), first + MOST_PARTS); i++) {
        g_autofree char *formula =
            spell_part(search->convention, first == 0 ? "rest" : "value", (int)i + 1);
        add_value(search, trial, (Reading){name_intern(formula)}, parts[i]);
    }
}

/* A value such as "4,7" is also read as two numbers, if its property is named for a place. */
static void add_property(Search *search, Trial *trial, const Property *property)
{
    static const char places[] = "pos*, coord*, cell, tile, point, location, place, at, to, dest*, "
                                 "target, spawn*, arriv*, entr*";
    g_autofree char *formula = spell_property(property->name);
    add_value(search, trial, (Reading){name_intern(formula), property->name}, property->value);
    int column = 0;
    int row = 0;
    if (!text_to_cell(property->value, &column, &row) || !words_include(property->name, places) ||
        words_include(property->name, NO_PLACES))
        return;
    g_auto(GStrv) parts = split_into_parts(property->value, FORM_WHOLE);
    for (int i = 0; parts[i]; i++) {
        g_autofree char *part = g_strdup_printf("part(%s, %d)", formula, i + 1);
        add_value(search, trial, (Reading){name_intern(part)}, parts[i]);
    }
}

static void add_trial(Search *search, const Mention *door, const Surroundings *surroundings)
{
    g_autofree char *target =
        mention_target(door, search->convention->form, surroundings->catalogue);
    Trial trial = {0};
    const char *path = mention_resolve(door, target, search->convention->named_by,
                                       surroundings->catalogue, &trial.level);
    const Scene *scene =
        path && !trial.level ? surroundings->open(surroundings->context, path) : NULL;
    trial.level = scene ? scene->level : trial.level;
    if (!trial.level)
        return;
    trial.values = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (search->convention->form != FORM_WHOLE)
        add_later_parts(search, &trial, door, surroundings->catalogue);
    const GArray *properties = door->node->properties;
    for (guint i = 0; properties && i < properties->len; i++) {
        const Property *property = &g_array_index(properties, Property, i);
        if (property->name != search->convention->key && *property->value &&
            strcmp(property->type, "bool") != 0 && !strpbrk(property->name, "'{}") &&
            guess_spell_name(property->name))
            add_property(search, &trial, property);
    }
    g_array_append_val(search->trials, trial);
}

static const char *value_in(const Search *search, guint trial, const Reading *reading)
{
    return g_hash_table_lookup(g_array_index(search->trials, Trial, trial).values,
                               reading->formula);
}

/* Whether the keys are like dest_x and dest_y, or the parts follow each other. */
static bool is_pair(const Reading *x, const Reading *y)
{
    if (!x->key || !y->key)
        return !x->key && !y->key && y == x + 1;
    if (words_include(x->key, NO_PLACES))
        return false;
    if (words_include(x->key, "col, column") && words_include(y->key, "row"))
        return true;
    size_t at = 0;
    while (x->key[at] && x->key[at] == y->key[at])
        at++;
    return g_ascii_tolower(x->key[at]) == 'x' && g_ascii_tolower(y->key[at]) == 'y' &&
           strcmp(x->key + at + 1, y->key + at + 1) == 0;
}

static void append_formula(GString *attributes, const char *name, const char *prefix,
                           const Reading *reading)
{
    g_autofree char *text = g_strconcat(prefix, "{", reading->formula, "}", NULL);
    guess_append_attribute(attributes, name, text);
}

static bool try_pair(const Search *search, const Reading *x, const Reading *y, GString *attributes)
{
    guint pairs = 0;
    guint cells = 0;
    for (guint i = 0; i < search->trials->len; i++) {
        Vec at;
        if (!value_in(search, i, x) || !value_in(search, i, y) ||
            !text_to_number(value_in(search, i, x), &at.x) ||
            !text_to_number(value_in(search, i, y), &at.y))
            continue;
        Rect all = g_array_index(search->trials, Trial, i).level->map->cells;
        pairs++;
        cells += at.x <= all.x + all.width && at.y <= all.y + all.height;
    }
    if (pairs * 2 < search->trials->len || pairs == 0)
        return false;
    append_formula(attributes, "x", "", x);
    append_formula(attributes, "y", "", y);
    if (cells * 3 < pairs * 2)
        guess_append_attribute(attributes, "unit", "pixels");
    return true;
}

typedef struct {
    const char *value;
    GPtrArray *keys;
} KeySearch;

static void list_keys_with_value(Node *node, void *context)
{
    const KeySearch *search = context;
    for (guint i = 0; node_is_object(node) && node->properties && i < node->properties->len; i++) {
        const Property *property = &g_array_index(node->properties, Property, i);
        if (strcmp(property->value, search->value) == 0 &&
            words_end_with(property->name, "id, name, key, tag, label, number, index") &&
            !strpbrk(property->name, "={}"))
            guess_list_name(search->keys, property->name);
    }
}

/* How many of the doors find an object by the prefix and the reading's value. */
static guint count_found(const Search *search, const char *prefix, const Reading *reading)
{
    guint found = 0;
    for (guint i = 0; i < search->trials->len; i++) {
        const char *value = value_in(search, i, reading);
        g_autofree char *text = value ? g_strconcat(prefix, value, NULL) : NULL;

        /* Small numbers are some object's id by chance. */
        bool is_chance =
            value && !value[strspn(value, G_CSET_DIGITS)] && reading->key &&
            !words_include(
                reading->key,
                "id, door, spawn*, entr*, portal, exit, arriv*, dest*, target, to, point");
        found += text && !is_chance &&
                 node_find_object(g_array_index(search->trials, Trial, i).level, text);
    }
    return found;
}

/* How likely the key `a` is to give the place, where `b` gives the level. It breaks ties, so that
 * "spawnUp" goes with "loadUp", and "dest_name" with "dest_map". */
static guint key_score(const char *a, const char *b)
{
    size_t shortest = a && b ? MIN(strlen(a), strlen(b)) : 0;
    guint start = 0;
    guint end = 0;
    while (start < shortest && a[start] == b[start])
        start++;
    while (end < shortest && a[strlen(a) - 1 - end] == b[strlen(b) - 1 - end])
        end++;
    return MIN(start + end, 20) +
           (words_include(a, "dest*, target, to, arriv*, spawn*, entr*, place") ? 20U : 0U);
}

typedef struct {
    const Reading *reading;
    Name prefix;
    guint score;
} Best;

static void try_prefix(const Search *search, const Reading *reading, const char *prefix, Best *best)
{
    guint found = count_found(search, prefix, reading);
    guint given = 0;
    for (guint i = 0; i < search->trials->len; i++)
        given += value_in(search, i, reading) != NULL;
    guint score =
        found * 100 + 2 * key_score(reading->key, search->convention->key) + (*prefix != 0);
    if (found > 0 && found * 2 >= given && score > best->score)
        *best = (Best){reading, g_intern_string(prefix), score};
}

static void try_objects(const Search *search, const Reading *reading, Best *best)
{
    if (words_include(
            reading->key,
            "type, kind, class, sound, sprite, direction, dir, facing, key, requires, needs"))
        return;
    try_prefix(search, reading, "", best);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (guint i = 0; i < search->trials->len; i++)
        if (value_in(search, i, reading))
            node_visit((Node *)g_array_index(search->trials, Trial, i).level, list_keys_with_value,
                       &(KeySearch){value_in(search, i, reading), keys});
    for (guint i = 0; i < keys->len; i++) {
        g_autofree char *prefix = g_strconcat(keys->pdata[i], "=", NULL);

        /* Other doors that arrive at the same place have the very same property. */
        if (keys->pdata[i] != reading->key ||
            (best->reading != reading &&
             words_are(reading->key, "id, door id, portal id, link id, pair id")))
            try_prefix(search, reading, prefix, best);
    }
}

void guess_arrival(const Convention *convention, const Surroundings *surroundings,
                   GString *attributes)
{
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(Reading));
    g_array_set_clear_func(trials, trial_release);
    Search search = {convention, trials, readings};
    guint count = convention->doors->len;
    for (guint i = 0; i < MIN(count, MOST_TRIED); i++)
        add_trial(
            &search,
            &g_array_index(convention->doors, Mention, (size_t)i * count / MIN(count, MOST_TRIED)),
            surroundings);

    const Reading *first = (const Reading *)readings->data;
    bool has_pair = false;
    Best best = {0};
    for (guint x = 0; x < readings->len && !has_pair; x++)
        for (guint y = 0; y < readings->len && !has_pair; y++)
            has_pair = is_pair(&first[x], &first[y]) &&
                       try_pair(&search, &first[x], &first[y], attributes);
    for (guint i = 0; i < readings->len && !has_pair; i++)
        try_objects(&search, &first[i], &best);
    if (best.reading)
        append_formula(attributes, "at", best.prefix, best.reading);
}
