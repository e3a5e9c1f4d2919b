/* Brings a document up to date by parsing only the object that a save has changed. */
#include <string.h>

#include "base/limits.h"
#include "document/json.h"

/* The bytes that were replaced, and how many more took their place. */
typedef struct {
    size_t start, end;
    ptrdiff_t growth;
} Change;

static Change change_between(const char *old, size_t old_size, const char *text, size_t size)
{
    enum { STEP = 4096 }; /* memcmp is much quicker than a loop, but does not say where */
    size_t most = MIN(old_size, size);
    size_t head = 0;
    while (head + STEP <= most && memcmp(old + head, text + head, STEP) == 0)
        head += STEP;
    while (head < most && old[head] == text[head])
        head++;
    most -= head;
    size_t tail = 0;
    while (tail + STEP <= most &&
           memcmp(old + old_size - tail - STEP, text + size - tail - STEP, STEP) == 0)
        tail += STEP;
    while (tail < most && old[old_size - tail - 1] == text[size - tail - 1])
        tail++;
    return (Change){head, old_size - tail, (ptrdiff_t)size - (ptrdiff_t)old_size};
}

/* The innermost span that holds the change between its braces. Its element is NULL if none does. */
static JsonSpan span_around(const Document *document, Change change)
{
    JsonSpan found = {0};
    for (guint i = 0; i < document->spans->len; i++) {
        JsonSpan span = g_array_index(document->spans, JsonSpan, i);
        if (span.start < change.start && change.end < span.end && span.depth > found.depth)
            found = span;
    }
    return found;
}

static size_t count_below(const Element *element)
{
    size_t count = 0;
    FOR_EACH_CHILD(child, element)
        count += 1 + count_below(child);
    return count;
}

/* Moves the places at or after `from`. All within an element come before its next sibling, so one
 * whose sibling is not past `from` can be skipped. */
static void move_places(Element *element, Place from, Place to)
{
    place_move(&element->place, from, to);
    for (size_t i = 0; i < element->attribute_count; i++)
        place_move(&element->attributes[i].place, from, to);
    for (Element *child = element->first_child; child; child = child->next)
        if (!child->next || place_precedes(from, child->next->place))
            move_places(child, from, to);
}

static void update_spans(Document *document, const Document *part, JsonSpan old, ptrdiff_t growth,
                         const char *text)
{
    guint kept = 0;
    for (guint i = 0; i < document->spans->len; i++) {
        JsonSpan span = g_array_index(document->spans, JsonSpan, i);
        if (span.start > old.start && span.end < old.end)
            continue;
        bool holds_change = span.start <= old.start && span.end >= old.end;
        span.start += span.start >= old.end ? (size_t)growth : 0;
        span.end += span.end >= old.end ? (size_t)growth : 0;
        if (holds_change)
            json_span_sum(&span, text);
        g_array_index(document->spans, JsonSpan, kept++) = span;
    }
    g_array_set_size(document->spans, kept);
    for (guint i = 0; i < part->spans->len; i++) {
        JsonSpan span = g_array_index(part->spans, JsonSpan, i);
        span.start += old.start;
        span.end += old.start;
        if (span.element != part->root)
            g_array_append_val(document->spans, span);
    }
}

/* Gives the element the content of the part's root, and the document the part. */
static void graft(Document *document, Element *element, Document *part)
{
    element->attributes = part->root->attributes;
    element->attribute_count = part->root->attribute_count;
    element->first_child = part->root->first_child;
    element->length = part->root->length;
    if (!document->grafts)
        document->grafts = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    g_ptr_array_add(document->grafts, part);
}

/* What is replaced stays in memory, so after many saves it is better to start afresh. */
static bool has_room(const Document *document, const Document *part)
{
    size_t grafted = part->blocks->len;
    for (guint i = 0; document->grafts && i < document->grafts->len; i++)
        grafted += ((const Document *)document->grafts->pdata[i])->blocks->len;
    return grafted <= document->blocks->len && grafted + document->blocks->len < LIMIT_ELEMENTS;
}

bool json_update(Document *document, GBytes *before, GBytes *after)
{
    size_t old_size = 0;
    size_t size = 0;
    const char *old = g_bytes_get_data(before, &old_size);
    const char *text = g_bytes_get_data(after, &size);
    /* A byte order mark would set the spans apart from the file's bytes. */
    if (!document->root || !document->spans || old_size == 0 || (uint8_t)old[0] >= 0x80)
        return false;
    Change change = change_between(old, old_size, text, size);
    JsonSpan span = span_around(document, change);
    if (!span.element)
        return false;
    size_t length = span.end - span.start + (size_t)change.growth;
    g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(after, span.start, length);
    g_autoptr(Document) part = json_parse_within(bytes, span.opening, span.depth);
    if (!part->root || !has_room(document, part))
        return false;

    /* The old content goes first, since only what follows it is to move. */
    Element *element = span.element;
    document->grafted_count += (ptrdiff_t)part->blocks->len - 1 - (ptrdiff_t)count_below(element);
    element->first_child = NULL;
    element->attribute_count = 0;
    Place from = json_place_after(span.opening, old + span.start, span.end - span.start);
    Place to = json_place_after(span.opening, text + span.start, length);
    if (!place_equal(&from, &to)) {
        move_places(document->root, from, to);
        for (guint i = 0; i < document->spans->len; i++)
            place_move(&g_array_index(document->spans, JsonSpan, i).opening, from, to);
    }
    update_spans(document, part, span, change.growth, text);
    graft(document, element, g_steal_pointer(&part));
    return true;
}
