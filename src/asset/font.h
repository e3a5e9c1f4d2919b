/* A typeface: an installed family, or a font file that a level brings. Shared by counted
 * references. Where a function takes a Font, NULL stands for DejaVu Sans. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Font Font;
struct _PangoLayout; /* NOLINT(bugprone-reserved-identifier): Pango's name */

/* NULL if the family is not installed. */
Font *font_from_family(const char *family);
Font *font_decode(GBytes *content, GError **error);

Font *font_ref(Font *font);
void font_unref(Font *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Font, font_unref)

/* Pango is not safe across threads, so this folder uses it under one lock. */
#define LOCK_FONTS                                                                                 \
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&font_mutex)
extern GRecMutex font_mutex;

/* An empty Pango layout in this font. The caller unrefs it. */
struct _PangoLayout *font_create_layout(const Font *font, double size, bool bold, bool italic);
