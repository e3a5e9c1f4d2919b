#include "check/link_series.h"

#include "base/text.h"
#include "scene/link.h"

/* Fewer missing levels than this may each be a slip of its own. */
enum { SHORTEST_SERIES = 10 };

typedef struct {
    GHashTable *targets;
    guint doors;
    bool is_reported;
} Series;

static void series_free(void *series)
{
    g_hash_table_unref(((Series *)series)->targets);
    g_free(series);
}

/* Names that differ only in their numbers are one series. NULL unless the link is a guessed door to
 * no level. */
static Series *series_of(GHashTable *by_pattern, const Link *link)
{
    if (link->to || link->is_stated)
        return NULL;
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *at = link->target; *at; at++)
        if (!g_ascii_isdigit(*at) || !g_ascii_isdigit(at[1]))
            g_string_append_c(pattern, g_ascii_isdigit(*at) ? '0' : *at);
    if (!g_hash_table_contains(by_pattern, pattern->str))
        g_hash_table_insert(by_pattern, g_strdup(pattern->str),
                            g_memdup2(&(Series){g_hash_table_new(NULL, NULL)}, sizeof(Series)));
    return g_hash_table_lookup(by_pattern, pattern->str);
}

static void take_out_series(GHashTable *by_pattern, GArray *links, Faults *faults)
{
    guint kept = 0;
    for (guint i = 0; i < links->len; i++) {
        Link link = g_array_index(links, Link, i);
        Series *series = series_of(by_pattern, &link);
        if (!series || g_hash_table_size(series->targets) < SHORTEST_SERIES) {
            g_array_index(links, Link, kept++) = link;
        } else if (!series->is_reported) {
            series->is_reported = true;
            g_autofree char *quoted = text_quoted(link.target);
            faults_warning(
                faults, FAULT_BROKEN_LINK, link.place,
                "this door leads to %s, but the project has no such level (%u doors lead "
                "to %u missing levels of this series; \"diorama links\" lists them)",
                quoted, series->doors, g_hash_table_size(series->targets));
        }
    }
    g_array_set_size(links, kept);
}

void link_series_report(const LevelBatch *batch)
{
    g_autoptr(GHashTable) by_pattern =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, series_free);
    for (guint i = 0; i < batch->count; i++) {
        const GArray *own = batch->files[i].links;
        for (guint j = 0; own && j < own->len; j++) {
            const Link *link = &g_array_index(own, Link, j);
            Series *series = series_of(by_pattern, link);
            if (series) {
                series->doors++;
                g_hash_table_add(series->targets, (void *)link->target);
            }
        }
    }
    for (guint i = 0; i < batch->count; i++)
        if (batch->files[i].links)
            take_out_series(by_pattern, batch->files[i].links, batch->files[i].faults);
}
