#include <string.h>

#include "base/limits.h"
#include "load/scene/reader.h"

/* The digits after a letter, as bits: B36/S23 gives 3 and 6 for B. */
static uint16_t counts_after(const char *rule, const char *letter)
{
    uint16_t counts = 0;
    g_assert(strpbrk(rule, letter)); /* the schema requires both letters */
    for (const char *at = strpbrk(rule, letter) + 1; g_ascii_isdigit(*at); at++)
        counts |= (uint16_t)(1 << (*at - '0'));
    return counts;
}

/* Patterns are often pasted with their comments and their "x = 3, y = 3" line. */
static const char *skip_headers(const char *at)
{
    for (at += strspn(at, " \t\r\n"); *at == '#' || *at == 'x'; at += strspn(at, " \t\r\n"))
        at += strcspn(at, "\n");
    return at;
}

static void read_pattern(Faults *faults, const Element *element, Cells *cells)
{
    int64_t x = 0;
    int64_t y = 0;
    int64_t run = 0;
    for (const char *at = skip_headers(element->text); *at && *at != '!'; at++) {
        if (g_ascii_isdigit(*at))
            run = MIN(run * 10 + (*at - '0'), LIMIT_COORDINATE);
        if (g_ascii_isdigit(*at) || g_ascii_isspace(*at))
            continue;
        if (!strchr("bo$", *at)) {
            faults_error(faults, FAULT_BAD_VALUE, element->place,
                         "the pattern has \"%.*s\", but RLE has only numbers, b, o, $ and !",
                         (int)(g_utf8_next_char(at) - at), at);
            return;
        }
        run = MAX(run, 1);
        if (*at == 'o' && (x + run > cells->size.width || y >= cells->size.height)) {
            faults_error(faults, FAULT_BAD_VALUE, element->place,
                         "the pattern does not fit in %d columns and %d rows", cells->size.width,
                         cells->size.height);
            return;
        }
        for (int i = 0; *at == 'o' && i < run; i++)
            cells_set(cells, (int)x + i, (int)y, true);
        y += *at == '$' ? run : 0;
        x = *at == '$' ? 0 : x + run;
        run = 0;
    }
}

void read_automaton(SceneReader *reader, const Element *element, Node *node)
{
    Faults *faults = reader->faults;
    const char *rule = element_value_or(element, "rule", "B3/S23");
    const Formula *every = read_time(reader, element, "every", node);
    Automaton automaton = {counts_after(rule, "Bb"), counts_after(rule, "Ss"),
                           every ? every : constant_formula(reader, 0.1),
                           value_number(faults, element, "random", 0),
                           read_binding(reader, element, "toggle", "Mouse Left")};
    node->automaton = scene_copy(reader->scene, &automaton, sizeof automaton);

    Size size = {(int)value_number(faults, element, "columns", 1),
                 (int)value_number(faults, element, "rows", 1)};
    if (!loader_count_cells(reader->loader, element->place, "the automaton", size))
        size = (Size){1, 1};
    double cell = value_number(faults, element, "cell", 1);
    node->now.width = size.width * cell;
    node->now.height = size.height * cell;
    node->cells = cells_create(size);
    read_pattern(faults, element, node->cells);
}
