#include "export/atlas/cards.h"

#include "base/text.h"
#include "export/html.h"

enum { MOST_UNFOLDED_FAULTS = 3 };

static void append_picture(GString *page, const AtlasLevel *level)
{
    g_autofree char *picture = atlas_url(level->picture);
    g_autofree char *thumbnail = atlas_url(level->thumbnail);
    g_string_append_printf(page,
                           "<a class=\"picture\" href=\"%s\"><img src=\"%s\" loading=\"lazy\"",
                           picture, thumbnail);
    html_append_text(page, " alt=\"", level->title, "\"></a>");
}

static void append_size(GString *page, const AtlasLevel *level)
{
    g_autofree char *bytes = text_of_bytes(level->bytes);
    g_autofree char *picture = atlas_url(level->picture);
    g_string_append_printf(page, "<p>%d &times; %d &middot; <a href=\"%s\">%s</a>",
                           level->size.width, level->size.height, picture, bytes);
    if (level->parts->len > 0)
        g_string_append_printf(page, " &middot; %u levels", level->parts->len);
    g_string_append(page, "</p>");
}

static void append_faults(GString *page, const GArray *faults)
{
    for (guint i = 0; i < faults->len; i++) {
        const AtlasFault *fault = &g_array_index(faults, AtlasFault, i);
        if (i == MOST_UNFOLDED_FAULTS)
            g_string_append_printf(page, "<details><summary>%u more</summary>", faults->len - i);
        html_append_text(page,
                         fault->severity == SEVERITY_ERROR ? "<p class=\"fault error\">"
                                                           : "<p class=\"fault warning\">",
                         fault->text, "</p>");
    }
    if (faults->len > MOST_UNFOLDED_FAULTS)
        g_string_append(page, "</details>");
}

static void append_card(GString *page, const AtlasLevel *level)
{
    const Task *task = level->task;
    g_string_append(page, "<li>");
    if (task->is_drawn)
        append_picture(page, level);
    else
        g_string_append(page, "<div class=\"picture error\">Not drawn</div>");
    html_append_text(page, "<h2>", level->title, "</h2>");
    if (!g_str_equal(level->title, task->name))
        html_append_text(page, "<p class=\"path\">", task->name, "</p>");
    if (level->only_level)
        html_append_text(page, "<p>", level->only_level, "</p>");
    if (task->is_drawn)
        append_size(page, level);
    append_faults(page, level->faults);
    g_string_append(page, "</li>\n");
}

char *cards_markup(const GPtrArray *levels)
{
    GString *page = g_string_new(NULL);
    for (guint i = 0; i < levels->len; i++)
        append_card(page, levels->pdata[i]);
    return g_string_free(page, FALSE);
}
