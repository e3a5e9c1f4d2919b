#include "compare/merge/snippet.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/layout.h"
#include "compare/merge/storage.h"
#include "document/json.h"
#include "document/xml.h"
#include "load/formats.h"

Piece *snippet_parse(Merger *merger, GBytes *content)
{
    bool is_json = format_is_json(content, "");
    g_autoptr(Document) document =
        is_json ? json_parse(content, "", false) : xml_parse(content, "");
    g_autofree char *text = document->root ? storage_decode(content, &(Storage){0}, NULL) : NULL;
    const Dialect *dialect = &merger->format->dialect;
    if (!text)
        return NULL;
    return piece_root(is_json ? piece_from_json(merger->pool, text, dialect)
                              : piece_from_xml(merger->pool, text, document->root, dialect));
}

Piece *snippet_of(Merger *merger, const char *indent, const char *text)
{
    g_autofree char *line_break = g_strconcat("\n", indent, NULL);
    g_autofree char *indented = text_replace(text, "\n", line_break);
    g_autoptr(GBytes) content = g_bytes_new_static(indented, strlen(indented));
    Piece *piece = snippet_parse(merger, content);
    g_assert(piece);
    return piece;
}

static void insert_in_json(Merger *merger, Piece *parent, guint index, Piece *piece)
{
    Piece **siblings = pieces_start(parent->children);
    const char *first = siblings ? siblings[0]->lead : "";
    const char *later = siblings && parent->children->len > 1
                            ? siblings[1]->lead
                            : layout_later_lead(merger, parent, first);
    piece->lead = index == 0 ? first : later;
    if (index == 0 && siblings)
        siblings[0]->lead = later;
    piece_insert(parent, (int)index, piece);
}

void snippet_insert(Merger *merger, Piece *parent, int index, Piece *piece)
{
    if (piece_is_json(parent)) {
        insert_in_json(merger, parent, index < 0 ? parent->children->len : (guint)index, piece);
        return;
    }
    piece->lead = pool_printf(merger->pool, "\n%s ", piece_indent(parent));
    if (!parent->tail)
        parent->tail = pool_printf(merger->pool, "\n%s</%s>", piece_indent(parent), parent->name);
    piece_insert(parent, index, piece);
}

Piece *snippet_replace(Merger *merger, Piece *owner, const char *name, const Piece *model)
{
    Piece *old = piece_child(owner, name);
    Piece *copy = model ? piece_copy(merger->pool, model) : NULL;
    guint index = 0;
    if (old && g_ptr_array_find(owner->children, old, &index)) {
        piece_remove(old);
        if (copy) {
            copy->lead = old->lead;
            piece_insert(owner, (int)index, copy);
        } else if (index == 0 && owner->children->len > 0 && piece_is_json(owner)) {
            ((Piece *)owner->children->pdata[0])->lead = old->lead;
        }
    } else if (copy) {
        FOR_EACH_PIECE(other, owner)
            index += !piece_is_json(owner) || strcmp(other->name, name) < 0;
        snippet_insert(merger, owner, (int)index, copy);
    }
    return copy;
}
