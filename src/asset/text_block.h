/* Text that has been laid out, ready to draw at any scale. It never changes, so its serial number
 * can stand for it in a cache. Its content is plain text, never markup. */
#pragma once

#include "asset/font.h"
#include "base/colour.h"
#include "base/geometry.h"

typedef enum { ALIGN_START, ALIGN_CENTRE, ALIGN_END, ALIGN_JUSTIFY } Align;

typedef struct {
    Font *font;
    double size; /* pixels to the em */
    bool bold, italic, underline, strikeout;
    bool has_no_kerning;

    /* The text is aligned in this box. A side of 0 fits the text. */
    Vec box;
    Align across, down;
    bool wraps; /* at the box's width */
    bool clips; /* to the box */

    double outline_width; /* how far the outline reaches outside the letters; 0 for none */
    Colour outline;

    bool is_partial; /* all of it is laid out, but only the first `letters` are drawn */
    int letters;
} TextStyle;

typedef struct TextBlock TextBlock;
struct _cairo; /* NOLINT(bugprone-reserved-identifier): cairo's name */

/* Takes its own reference to the font. `content` is UTF-8. */
TextBlock *text_block_create(const char *content, const TextStyle *style);
void text_block_free(TextBlock *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextBlock, text_block_free)

uint64_t text_block_serial(const TextBlock *block);
const char *text_block_content(const TextBlock *block);
/* Counted as a reader would: a letter with its accents is one. */
int text_block_letters(const TextBlock *block);

Vec text_block_size(const TextBlock *block);

/* All that drawing it touches, which may reach outside its size. */
Box text_block_ink(const TextBlock *block);

/* Onto a clear image. */
void text_block_draw(const TextBlock *block, struct _cairo *cairo);
