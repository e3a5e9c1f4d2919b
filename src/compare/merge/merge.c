#include "compare/merge/merge.h"

#include <string.h>

#include "base/text.h"
#include "compare/merge/combine.h"
#include "compare/merge/disputes.h"
#include "compare/merge/layout.h"
#include "compare/merge/meaning.h"
#include "compare/merge/storage.h"
#include "compare/merge/verify.h"
#include "load/formats.h"

static const char *name_of(const Merger *merger, Side side)
{
    const MergeRequest *request = merger->request;
    return side == SIDE_RESULT ? pool_printf(merger->pool, "%s (merged)", request->path)
                               : request->names[side];
}

bool merger_fail(Merger *merger, Side side, const Piece *piece, FaultKind kind, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Place place = {g_intern_string(name_of(merger, side)), piece ? piece->line : 0, piece != NULL};
    faults_error(merger->faults, kind, place, "%s", message);
    return false;
}

static const MergeFormat *format_of(const char *file_kind)
{
    if (words_have("map tileset template world", file_kind))
        return &TILED_MERGE;
    return words_have("ldtk ldtkl", file_kind) ? &LDTK_MERGE : NULL;
}

/* Ours is read first, and says what the others must be. */
static bool accept_kind(Merger *merger, Side side, const Element *root)
{
    if (side == SIDE_OURS) {
        merger->file_kind = g_intern_string(root->name);
        merger->format = format_of(root->name);
        return merger->format ||
               merger_fail(merger, side, NULL, FAULT_SYNTAX,
                           "this is no map, tileset, template or world of Tiled, and no project or "
                           "level of LDtk");
    }
    bool is_json = piece_is_json(piece_root(merger->files[SIDE_OURS]));
    return (element_is(root, merger->file_kind) && root->is_from_json == is_json) ||
           merger_fail(merger, side, NULL, FAULT_SYNTAX,
                       "this is not the same kind of file as ours, which is a %s in %s",
                       merger->file_kind, is_json ? "JSON" : "XML");
}

static bool read_version(Merger *merger, Side side, GBytes *content, Storage *storage)
{
    /* A world is told by its extension, which only the level's real path has. */
    g_autoptr(Document) document = format_parse(content, merger->request->path);
    const Fault *fault = faults_first_error(document->faults);
    if (fault) {
        Place place = {g_intern_string(name_of(merger, side)), fault->place.line,
                       fault->place.column};
        faults_error(merger->faults, fault->kind, place, "%s", fault->message);
        return false;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *text = storage_decode(content, storage, &error);
    if (!text)
        return merger_fail(merger, side, NULL, FAULT_SYNTAX, "%s", error->message);
    if (!accept_kind(merger, side, document->root))
        return false;
    const Dialect *dialect = &merger->format->dialect;
    merger->files[side] = document->root->is_from_json
                              ? piece_from_json(merger->pool, text, dialect)
                              : piece_from_xml(merger->pool, text, document->root, dialect);
    meaning_assign(merger, side);
    return true;
}

static bool read_versions(Merger *merger, Storage *merged)
{
    GBytes *const *contents = merger->request->contents;
    Storage base = {0};
    Storage theirs = {0};
    if (!read_version(merger, SIDE_OURS, contents[SIDE_OURS], merged) ||
        !read_version(merger, SIDE_THEIRS, contents[SIDE_THEIRS], &theirs))
        return false;
    if (g_bytes_get_size(contents[SIDE_BASE]) == 0)
        return true;
    if (!read_version(merger, SIDE_BASE, contents[SIDE_BASE], &base))
        return false;
    if (merged->encoding == base.encoding && theirs.encoding != base.encoding)
        *merged = (Storage){theirs.encoding, theirs.has_byte_order_mark, merged->has_crlf};
    else if (merged->encoding == theirs.encoding &&
             merged->has_byte_order_mark == base.has_byte_order_mark)
        merged->has_byte_order_mark = theirs.has_byte_order_mark;
    if (merged->has_crlf == base.has_crlf)
        merged->has_crlf = theirs.has_crlf;
    return true;
}

static GBytes *print_result(Merger *merger, Storage storage)
{
    g_autoptr(GString) text = g_string_new(NULL);
    piece_print(merger->merged, text);
    g_autoptr(GError) error = NULL;
    g_autofree char *laid_out =
        merger->format->lay_out ? merger->format->lay_out(merger, text->str) : NULL;
    GBytes *content = storage_encode(laid_out ? laid_out : text->str, storage, &error);
    if (!content)
        merger_fail(merger, SIDE_RESULT, NULL, FAULT_SYNTAX, "it cannot be written in %s: %s",
                    storage.encoding, error->message);
    return content;
}

/* Of the thing or, if the result lacks it, of what held it. */
static int line_in_result(const Match *match)
{
    const Piece *piece = match_piece(match);
    while (!piece->match->pieces[SIDE_RESULT])
        piece = piece->parent;
    return MAX(1, piece->match->pieces[SIDE_RESULT]->line);
}

static int compare_lines(const void *first, const void *second)
{
    return (*(Conflict *const *)first)->line - (*(Conflict *const *)second)->line;
}

static bool has_open_disputes(const Merger *merger)
{
    for (guint i = 0; i < merger->disputes->len; i++)
        if (!g_array_index(merger->disputes, Dispute, i).conflict->is_settled)
            return true;
    return false;
}

static Merged *run(Merger *merger)
{
    Storage storage = {0};
    if (!read_versions(merger, &storage) || !merger->format->align(merger))
        return NULL;
    layout_follow_moves(merger);
    combine(merger);
    merger->format->finish(merger);
    if (faults_first_error(merger->faults))
        return NULL;
    bool has_markers = !merger->request->settles_conflicts && has_open_disputes(merger) &&
                       merger->format->mark(merger);
    g_autoptr(GBytes) content = print_result(merger, storage);
    if (!content || !read_version(merger, SIDE_RESULT, content, &storage) || !verify(merger))
        return NULL;

    Merged *merged = g_new(Merged, 1);
    *merged = (Merged){g_steal_pointer(&content),
                       g_ptr_array_new_with_free_func((GDestroyNotify)conflict_free),
                       g_ptr_array_ref(merger->notes), has_markers};
    for (guint i = 0; i < merger->disputes->len; i++) {
        const Dispute *dispute = &g_array_index(merger->disputes, Dispute, i);
        dispute->conflict->line = line_in_result(dispute->match);
        g_ptr_array_add(merged->conflicts, dispute->conflict);
    }
    g_array_set_size(merger->disputes, 0);
    g_ptr_array_sort(merged->conflicts, compare_lines);
    return merged;
}

Merged *merge_files(const MergeRequest *request, Faults *faults)
{
    Merger merger = {request,
                     .pool = pool_create(),
                     .faults = faults,
                     .matches = g_ptr_array_new_with_free_func(g_free),
                     .disputes = g_array_new(FALSE, FALSE, sizeof(Dispute)),
                     .notes = g_ptr_array_new_with_free_func(g_free)};
    Merged *merged = run(&merger);
    disputes_keep(&merger, 0);
    g_array_unref(merger.disputes);
    g_ptr_array_unref(merger.notes);
    g_ptr_array_unref(merger.matches);
    pool_free(merger.pool);
    return merged;
}

void merged_free(Merged *merged)
{
    g_bytes_unref(merged->content);
    g_ptr_array_unref(merged->conflicts);
    g_ptr_array_unref(merged->notes);
    g_free(merged);
}

bool merged_has_open_conflicts(const Merged *merged)
{
    for (guint i = 0; i < merged->conflicts->len; i++)
        if (!((const Conflict *)merged->conflicts->pdata[i])->is_settled)
            return true;
    return false;
}

char *merged_in_words(const Merged *merged, const char *path)
{
    GString *words = g_string_new(NULL);
    g_autofree char *file = text_printable(path);
    for (guint i = 0; i < merged->notes->len; i++)
        g_string_append_printf(words, "%s: note: %s\n", file, (char *)merged->notes->pdata[i]);
    for (guint i = 0; i < merged->conflicts->len; i++) {
        const Conflict *conflict = merged->conflicts->pdata[i];
        g_string_append_printf(words, "%s:%d: %s: %s\n", file, conflict->line,
                               conflict->is_settled ? "settled" : "conflict", conflict->subject);
        FOR_EACH_SIDE(side)
            g_string_append_printf(words, "    %s:%*s %s\n", side_in_words(side),
                                   side == SIDE_THEIRS ? 0 : 2, "", conflict->values[side]);
        if (conflict->advice)
            g_string_append_printf(words, "    (%s)\n", conflict->advice);
    }
    return g_string_free(words, FALSE);
}
