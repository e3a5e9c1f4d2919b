#include "export/diff_page.h"

#include <string.h>

#include "base/console.h"
#include "base/output.h"
#include "base/workers.h"
#include "compare/entries.h"
#include "export/diff_close_ups.h"
#include "export/diff_labels.h"
#include "export/diff_picture.h"
#include "export/diff_regressions.h"
#include "export/html.h"

/* export/diff_page.html, which the content follows. */
extern const unsigned char DIFF_PAGE_HTML[];

/* Once the page is this large, the remaining changes have only their text. */
enum { MOST_PAGE_MEGABYTES = 48, CARDS_AT_ONCE = 32 };

typedef struct {
    GString *contents, *files; /* the list of links, and a section for each file */
    guint file_count;
    Regressions *regressions; /* NULL if the versions cannot be checked */
    const char *folders[2];   /* where the versions lie */
    Workers *workers;
    const char *note; /* or NULL */
} Page;

static Page page_begin(Regressions *regressions, const char *old_folder, const char *new_folder)
{
    return (Page){g_string_new(NULL), g_string_new(NULL),       0,
                  regressions,        {old_folder, new_folder}, workers_create(0)};
}

static void page_release(Page *page)
{
    g_string_free(page->contents, TRUE);
    g_string_free(page->files, TRUE);
    g_clear_pointer(&page->regressions, regressions_free);
    workers_free(page->workers);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Page, page_release)

/* The page may be published, so a message loses the folders of the user's machine. */
static void append_message(const Page *page, GString *html, const char *before, const char *message,
                           const char *after)
{
    g_autoptr(GString) text = g_string_new(message);
    for (int i = 1; i >= 0; i--) {
        g_autofree char *whole = g_canonicalize_filename(page->folders[i], NULL);
        g_autofree char *prefix = g_strconcat(whole, "/", NULL);
        if (!g_str_equal(whole, "/"))
            g_string_replace(text, prefix, "", 0);
    }
    g_autofree char *public = html_public_text(text->str);
    html_append_text(html, before, public, after);
}

static void append_phrase(GString *html, const Phrase *phrase)
{
    html_append_text(html, "", phrase->lead, "");
    if (phrase->old)
        html_append_text(html, "<del>", phrase->old, phrase->new ? "</del> &rarr; " : "</del>");
    if (phrase->new)
        html_append_text(html, "<ins>", phrase->new, "</ins>");
    if (phrase->tail)
        html_append_text(html, "", phrase->tail, "");
}

static GArray *entries_of(const GArray *changes)
{
    return entries_create((const Change *)changes->data, changes->len, false);
}

/* `numbers` has one for each entry, or is NULL. */
static void append_entries(GString *html, const GArray *entries, const guint *numbers)
{
    g_string_append(html, "<ul class=\"changes\">\n");
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (i == 0 || !g_str_equal(entry->subject, entry[-1].subject))
            html_append_text(html, "<li class=\"subject\">", entry->subject, "</li>");
        g_string_append(html, "<li>");
        if (numbers && (i == 0 || numbers[i] != numbers[i - 1]))
            g_string_append_printf(html, "<b class=\"number\">%u</b>", numbers[i]);
        append_phrase(html, &entry->phrase);
        for (guint j = 0; j < entry->details->len; j++) {
            g_string_append(html, "<small>");
            append_phrase(html, &g_array_index(entry->details, Phrase, j));
            g_string_append(html, "</small>");
        }
        g_string_append(html, "</li>\n");
    }
    g_string_append(html, "</ul>");
}

static bool look_alike(Canvas a, Canvas b)
{
    for (int y = 0; y < a.height; y++)
        if (memcmp(a.pixels + y * a.stride, b.pixels + y * b.stride,
                   (size_t)a.width * sizeof(Pixel)) != 0)
            return false;
    return true;
}

/* They are placed by percentages, since a narrow page shrinks the picture. */
static void append_labels(GString *html, const GArray *labels, Size picture)
{
    for (guint i = 0; i < labels->len; i++) {
        const OutlineLabel *label = &g_array_index(labels, OutlineLabel, i);
        g_string_append_printf(
            html,
            "<b class=\"number\" style=\"left:calc(%.0f*100%%/%d);top:calc(%.0f*100%%/%d)\">%u</b>",
            label->at.x, picture.width, label->at.y, picture.height, label->number);
    }
}

static void append_toggle(GString *html, const CloseUp *close_up, const CloseUpPictures *pictures,
                          const DiffSide sides[2], const GArray *entries, const guint *numbers)
{
    g_string_append_printf(
        html,
        "<label class=\"toggle\"><input type=\"checkbox\" aria-label=\"Show %s\">"
        "<span class=\"tabs\"><b>%s</b><b>%s</b></span>",
        sides[0].caption, sides[0].caption, sides[1].caption);
    for (int i = 0; i < 2; i++) {
        g_string_append_printf(html, "<span class=\"%s\">", i ? "after" : "before");
        g_autofree char *alt = g_strdup_printf("alt=\"%s\"", sides[i].caption);
        html_append_image(html, pictures->art[i], alt);
        if (!close_up->is_overview)
            html_append_image(html, pictures->outlines[i], "class=\"outlines\" alt=\"\"");
        if (numbers) {
            g_autoptr(GArray) labels = labels_place(entries, numbers, sides, pictures->views, i);
            append_labels(html, labels, pictures->views[i].size);
        }
        g_string_append(html, "</span>");
    }
    g_string_append(html, "</label>");
}

typedef struct {
    const Page *page;
    const DiffSide *sides;
    const CloseUp *close_ups;
    bool has_room;
    GString *cards[CARDS_AT_ONCE];
} Batch;

static void make_card(void *context, int index, G_GNUC_UNUSED int worker)
{
    Batch *batch = context;
    const CloseUp *close_up = &batch->close_ups[index];
    GString *html = batch->cards[index] = g_string_new("<article>");
    g_auto(CloseUpPictures) pictures = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) entries = entries_of(close_up->changes);
    g_autofree guint *numbers = NULL;
    if (!batch->has_room) {
        g_string_append(html, "<p class=\"note\">No picture: the page is full.</p>");
    } else if (!close_up_draw(close_up, batch->sides, &pictures, &error)) {
        append_message(batch->page, html, "<p class=\"note\">No picture: ", error->message, "</p>");
    } else if (!close_up->is_overview ||
               !look_alike(pictures.art[0]->canvas, pictures.art[1]->canvas)) {
        numbers = close_up->is_overview ? NULL : labels_number_entries(entries);
        append_toggle(html, close_up, &pictures, batch->sides, entries, numbers);
    }
    append_entries(html, entries, numbers);
    g_string_append(html, "</article>\n");
}

static void append_close_ups(Page *page, const GArray *changes, const DiffSide sides[2])
{
    g_autoptr(GArray) close_ups = close_ups_find(changes, sides);
    for (guint first = 0; first < close_ups->len; first += CARDS_AT_ONCE) {
        Batch batch = {page, sides, &g_array_index(close_ups, CloseUp, first),
                       page->files->len < (size_t)MOST_PAGE_MEGABYTES << 20};
        int count = (int)MIN(close_ups->len - first, CARDS_AT_ONCE);
        workers_run(page->workers, count, make_card, &batch);
        for (int i = 0; i < count; i++) {
            g_string_append(page->files, batch.cards[i]->str);
            g_string_free(batch.cards[i], TRUE);
        }
    }
}

/* As for a world whose maps have sections of their own. */
static bool are_all_drawn_elsewhere(const GArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        if (change->kind != CHANGE_ELSEWHERE || !change->after->source)
            return false;
    }
    return true;
}

static void append_cards(Page *page, const GArray *changes, const Version *before,
                         const Version *after)
{
    DiffSide sides[2] = {0};
    g_autoptr(GError) error = NULL;
    if (diff_picture_is_possible(before, after) && !are_all_drawn_elsewhere(changes) &&
        diff_can_draw(changes, before, after, &error) && sides_open(sides, before, after, &error)) {
        append_close_ups(page, changes, sides);
    } else {
        g_string_append(page->files, "<article>");
        if (error) {
            console_say("no picture of %s: %s", after->name, error->message);
            append_message(page, page->files, "<p class=\"note\">No picture: ", error->message,
                           "</p>");
        }
        g_autoptr(GArray) entries = entries_of(changes);
        append_entries(page->files, entries, NULL);
        g_string_append(page->files, "</article>\n");
    }
    sides_release(sides);
}

static char *summarise(const GArray *changes)
{
    if (!changes || changes->len == 0)
        return g_strdup(changes ? "no change in meaning"
                                : "not compared: a version cannot be read");
    return changes_summarise(changes);
}

static void add_file(Page *page, const char *title, const GArray *changes, const Version *before,
                     const Version *after)
{
    g_autofree char *summary = summarise(changes);
    page->file_count++;
    g_string_append_printf(page->contents, "<li><a href=\"#file-%u\">", page->file_count);
    html_append_text(page->contents, "", title, "</a> ");
    html_append_text(page->contents, "", summary, "</li>\n");
    g_string_append_printf(page->files, "<section id=\"file-%u\">", page->file_count);
    html_append_text(page->files, "<h2>", title, "</h2>");
    html_append_text(page->files, "<p>", summary, "</p>\n");
    if (changes && changes->len > 0) {
        append_cards(page, changes, before, after);
        if (page->regressions)
            regressions_add_goals(page->regressions, before, after);
    }
    g_string_append(page->files, "</section>\n");
}

static void append_regressions(const Page *page, GString *html, RegressionKind kind)
{
    static const char *const headings[] = {
        [REGRESSION_FAULT] = "New faults",
        [REGRESSION_DOOR] = "Broken doors",
        [REGRESSION_GOAL] = "Goals that can no longer be reached",
    };
    const GArray *all = regressions_list(page->regressions);
    g_autoptr(GString) items = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < all->len; i++) {
        const Regression *found = &g_array_index(all, Regression, i);
        if (found->kind != kind)
            continue;
        count++;
        const char *severity = found->severity == SEVERITY_ERROR ? "error" : "warning";
        append_message(page, items, "<li><span class=\"subject\">", found->place.file, "");
        if (found->place.line > 0)
            g_string_append_printf(items, ":%d", found->place.line);
        g_string_append_printf(items, "</span> <b class=\"%s\">%s</b> ", severity, severity);
        append_message(page, items, "", found->message, "");
        if (found->label)
            html_append_text(items, " <span class=\"subject\">[", found->label, "]</span>");
        g_string_append(items, "</li>\n");
    }
    if (count > 0)
        g_string_append_printf(
            html,
            "<details class=\"broken\" open><summary>%s: %u</summary><ul>\n%s</ul></details>\n",
            headings[kind], count, items->str);
}

static bool save(const Page *page, const char *summary, const char *path, GError **error)
{
    g_autoptr(GString) head = g_string_new((const char *)DIFF_PAGE_HTML);
    if (summary)
        html_append_text(head, "<p class=\"summary\">", summary, "</p>\n");
    if (page->note)
        html_append_text(head, "<p class=\"note\">", page->note, "</p>\n");
    if (page->regressions && regressions_list(page->regressions)->len == 0)
        g_string_append(
            head, "<p class=\"sound\">No new faults, broken doors or lost goals were found.</p>\n");
    for (RegressionKind kind = 0; page->regressions && kind < REGRESSION_KINDS; kind++)
        append_regressions(page, head, kind);
    if (page->file_count > 1)
        g_string_append_printf(head, "<nav><ul>\n%s</ul></nav>\n", page->contents->str);
    static const char end[] = "</main>\n</html>\n";
    g_autoptr(Output) output = output_open(path, OUTPUT_REVIEW, error);
    if (!output)
        return false;
    output_write(output, head->str, head->len);
    output_write(output, page->files->str, page->files->len);
    output_write(output, end, sizeof end - 1);
    return output_commit(output, error);
}

static char *title_of(const char *old_name, const char *new_name)
{
    return g_str_equal(old_name, new_name) ? g_strdup(new_name)
                                           : g_strconcat(old_name, " \u2192 ", new_name, NULL);
}

bool diff_page_write(const GArray *changes, const Version *before, const Version *after,
                     const char *note, const char *path, GError **error)
{
    if (!output_may_replace(path, OUTPUT_REVIEW, error))
        return false;
    g_autofree char *old_folder = g_path_get_dirname(before->path);
    g_autofree char *new_folder = g_path_get_dirname(after->path);
    g_auto(Page) page =
        page_begin(note ? NULL : regressions_of_files(before, after), old_folder, new_folder);
    g_autofree char *old_name = g_path_get_basename((before->content ? before : after)->name);
    g_autofree char *new_name = g_path_get_basename((after->content ? after : before)->name);
    g_autofree char *title = title_of(old_name, new_name);
    page.note = note;
    add_file(&page, title, changes, before, after);
    return diff_may_write(before, after, path, error) && save(&page, NULL, path, error);
}

bool diff_page_write_for_folders(const FolderDiff *diff, const char *path, GError **error)
{
    if (!diff_folders_may_write(diff, path, error) ||
        !output_may_replace(path, OUTPUT_REVIEW, error))
        return false;
    g_auto(Page) page =
        page_begin(regressions_of_folders(diff), diff->old.folder, diff->new.folder);
    for (guint i = 0; i < diff->changed->len; i++) {
        FilePair pair = g_array_index(diff->changed, FilePair, i);
        g_auto(Version) before = checkout_read(&diff->old, pair.old_name, NULL);
        g_auto(Version) after = checkout_read(&diff->new, pair.new_name, NULL);
        g_autoptr(GArray) changes = changes_between(&before, &after, &diff->options);
        g_autofree char *title = title_of(pair.old_name, pair.new_name);
        add_file(&page, title, changes, &before, &after);
    }
    if (diff->has_trouble)
        page.note = "Some files could not be compared in full, so this page may lack changes. "
                    "The command's messages say which, and why.";
    return save(&page, *diff->summary ? diff->summary : "No level has changed.", path, error);
}
