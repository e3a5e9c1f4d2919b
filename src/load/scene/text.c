#include <string.h>

#include "base/path.h"
#include "load/scene/scene_reader.h"
#include "load/values.h"

/* Indentation belongs to the file and not to the text, but line breaks are kept. */
static char *without_indentation(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    return g_strstrip(g_strjoinv("\n", lines));
}

static Font *read_font(Loader *loader, const Attribute *font)
{
    static const char *const extensions[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2"};
    if (!font)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (path_has_extension(font->value, extensions[i]))
            return loader_font_file(loader, font);
    return loader_font_family(loader, font);
}

void scene_read_text(Loader *loader, const Element *element, Node *node)
{
    static const char *const alignments[] = {"left", "center", "right", NULL};
    Faults *faults = loader->faults;
    TextStyle style = {
        .font = read_font(loader, element_attribute(element, "font")),
        .size = value_number(faults, element, "size", 16),
        .bold = value_flag(faults, element, "bold", false),
        .italic = value_flag(faults, element, "italic", false),
        .box = {node->written.width, 0},
        .across = (Align)value_choice(faults, element, "align", alignments),
        .wraps = true,
    };
    g_autofree char *content = without_indentation(element->text);
    node->text = loader_text(loader, element->place, content, &style);
    node->written.width = text_block_size(node->text).x;
    node->written.height = text_block_size(node->text).y;
}
