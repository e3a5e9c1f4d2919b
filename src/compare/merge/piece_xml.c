/* Cuts the text of an XML file into pieces. */
#include "compare/merge/cursor.h"

static const char *after(const char *at, const char *ending)
{
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

/* It may hold declarations in brackets, and comments among those. */
static const char *after_doctype(const char *at)
{
    bool is_in_brackets = false;
    while (*at && (*at != '>' || is_in_brackets)) {
        if (*at == '[' || *at == ']')
            is_in_brackets = *at == '[';
        if (*at == '"' || *at == '\'')
            at = after(at + 1, (char[]){*at, '\0'});
        else if (g_str_has_prefix(at, "<!--"))
            at = after(at + strlen("<!--"), "-->");
        else
            at = at[0] == '<' && at[1] == '?' ? after(at, "?>") : at + 1;
    }
    return after(at, ">");
}

/* The end of the comment, instruction or CDATA section that starts at `at`, or else NULL. */
static const char *after_markup(const char *at)
{
    if (g_str_has_prefix(at, "<!--"))
        return after(at + strlen("<!--"), "-->");
    if (g_str_has_prefix(at, "<![CDATA["))
        return after(at, "]]>");
    if (g_str_has_prefix(at, "<!"))
        return after_doctype(at);
    return g_str_has_prefix(at, "<?") ? after(at, "?>") : NULL;
}

static const char *next_tag(const char *at)
{
    at += strcspn(at, "<");
    for (const char *end; (end = after_markup(at));)
        at = end + strcspn(end, "<");
    return at;
}

static const char *name_of_text(const char *text)
{
    if (g_str_has_prefix(text, "<?xml") && g_ascii_isspace(text[strlen("<?xml")]))
        return "#declaration";
    if (g_str_has_prefix(text, "<!DOCTYPE"))
        return "#doctype";
    return g_str_has_prefix(text, "<!--") || g_str_has_prefix(text, "<?") ? "#comment" : "#text";
}

static void read_attribute(Cursor *cursor, Piece *parent, const Element *element)
{
    Piece *piece = cursor_start_piece(cursor, PIECE_ATTRIBUTE, parent);
    piece->name = pool_text(cursor->pool, cursor->at, strcspn(cursor->at, "=" WHITE_SPACE));
    piece->head = cursor_take(cursor, cursor->at + strcspn(cursor->at, "\"'"));
    piece->text = cursor_take(cursor, after(cursor->at + 1, (char[]){*cursor->at, '\0'}));
    const char *value = element_value_or(element, piece->name, piece->text);
    piece->value = pool_text(cursor->pool, value, strlen(value));
}

static void read_element(Cursor *cursor, Piece *parent, const Element *element);

/* `next` is the element for the first start tag. */
static void read_content(Cursor *cursor, Piece *parent, const Element *next)
{
    for (const char *at; *(at = after_space(cursor->at)) && !g_str_has_prefix(at, "</");) {
        const char *end = *at == '<' ? after_markup(at) : at + strcspn(at, "<");
        if (end) {
            Piece *piece = cursor_start_piece(cursor, PIECE_TEXT, parent);
            piece->value = piece->text = cursor_take(cursor, end);
            piece->name = name_of_text(piece->text);
        } else {
            g_assert(next);
            read_element(cursor, parent, next);
            next = next->next;
        }
    }
    parent->tail = cursor_take(cursor, after(cursor->at, ">"));
}

static void read_element(Cursor *cursor, Piece *parent, const Element *element)
{
    Piece *piece = cursor_start_piece(cursor, PIECE_ELEMENT, parent);
    piece->head = cursor_take(cursor, cursor->at + strcspn(cursor->at, "/>" WHITE_SPACE));
    piece->name = piece->head + 1;
    while (!strchr("/>", *after_space(cursor->at)))
        read_attribute(cursor, piece, element);
    piece->gap = cursor_take(cursor, after_space(cursor->at));
    if (*cursor_take(cursor, after(cursor->at, ">")) == '/')
        return;
    bool is_text = words_have(cursor->dialect->blank_texts, piece->name)
                       ? element->text_length > 0 && !element_attribute(element, "value")
                       : element_has_text(element);
    if (is_text && !element->first_child) {
        Piece *text = piece_create(cursor->pool, PIECE_TEXT, piece);
        text->name = "#text";
        text->line = cursor->line;
        text->text = cursor_take(cursor, next_tag(cursor->at));
        text->value = strpbrk(text->text, "<&")
                          ? pool_text(cursor->pool, element->text, element->text_length)
                          : text->text;
    }
    read_content(cursor, piece, element->first_child);
}

Piece *piece_from_xml(Pool *pool, const char *text, const Element *root, const Dialect *dialect)
{
    Piece *file = piece_create(pool, PIECE_FILE, NULL);
    read_content(&(Cursor){pool, dialect, text, 1}, file, root);
    return file;
}
