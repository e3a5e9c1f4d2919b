#include "export/gallery.h"

#include "base/output.h"
#include "base/text.h"
#include "export/html.h"

/* export/gallery.html, in which the cards go where this mark is. */
extern const unsigned char GALLERY_HTML[];
static const char MARK[] = "<!-- cards -->";

char *gallery_thumbnail_name(const Task *task)
{
    g_assert(task->name); /* a gallery always goes to a folder */
    return g_strconcat(task->name, ".thumb.png", NULL);
}

static void append_picture(GString *page, const RenderSettings *settings, const Task *task)
{
    g_autofree char *file = g_strconcat(task->name, ".png", NULL);
    g_autofree char *picture = plan_frame_path(settings, file, 0);
    g_autofree char *thumbnail = gallery_thumbnail_name(task);
    g_autofree char *picture_link = g_uri_escape_string(picture, "/", FALSE);
    g_autofree char *thumbnail_link = g_uri_escape_string(thumbnail, "/", FALSE);
    g_string_append_printf(
        page, "<a class=\"picture\" href=\"./%s\"><img src=\"./%s\" alt=\"\" loading=\"lazy\"></a>",
        picture_link, thumbnail_link);
}

static void append_card(GString *page, const RenderSettings *settings, const Task *task)
{
    g_string_append(page, "<li>");
    if (task->is_drawn)
        append_picture(page, settings, task);
    else
        g_string_append(page, "<div class=\"picture error\">Not drawn</div>");
    g_autofree char *file = g_path_get_basename(task->name);
    html_append_text(page, "<h2>", file, "</h2>");
    if (!g_str_equal(file, task->name))
        html_append_text(page, "<p class=\"path\">", task->name, "</p>");
    g_autofree char *bytes = text_of_bytes(task->bytes);
    if (task->is_drawn)
        g_string_append_printf(page, "<p>%d &times; %d &middot; %s</p>", task->size.width,
                               task->size.height, bytes);
    for (size_t i = 0; i < faults_count(task->faults); i++) {
        const Fault *fault = faults_get(task->faults, i);
        /* The page may be published, so it leaves out the folders of the user's machine. */
        g_autofree char *line = fault_format_briefly(fault);
        html_append_text(page,
                         fault->severity == SEVERITY_ERROR ? "<p class=\"fault error\">"
                                                           : "<p class=\"fault warning\">",
                         line, "</p>");
    }
    g_string_append(page, "</li>\n");
}

static char *page_path(const RenderSettings *settings)
{
    return g_build_filename(settings->output, "index.html", NULL);
}

bool gallery_may_write(const RenderSettings *settings, GError **error)
{
    g_autofree char *path = page_path(settings);
    return output_may_replace(path, OUTPUT_GALLERY, error);
}

bool gallery_write(const RenderSettings *settings, const GArray *tasks, GError **error)
{
    g_autoptr(GString) cards = g_string_new(NULL);
    for (guint i = 0; i < tasks->len; i++)
        append_card(cards, settings, &g_array_index(tasks, Task, i));
    g_autoptr(GString) page = g_string_new((const char *)GALLERY_HTML);
    g_string_replace(page, MARK, cards->str, 1);

    g_autofree char *path = page_path(settings);
    g_autoptr(Output) output = output_open(path, OUTPUT_GALLERY, error);
    if (output)
        output_write(output, page->str, page->len);
    return output && output_commit(output, error);
}
