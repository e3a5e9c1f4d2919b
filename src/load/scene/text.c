#include <string.h>

#include "base/limits.h"
#include "load/scene/reader.h"

/* Indentation belongs to the file and not to the text, but line breaks are kept. */
static char *without_indentation(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    return g_strstrip(g_strjoinv("\n", lines));
}

/* Splits the text at each {formula}, and leaves in `plain` how it reads with zeros for them. A
 * doubled brace stands for itself. NULL if it has no formula. */
static const TextPiece *read_pieces(SceneReader *reader, const Node *node, const char *text,
                                    GString *plain)
{
    GArray *pieces = scene_array(reader->scene, sizeof(TextPiece));
    size_t start = 0;
    for (const char *at = text; *at; at++) {
        const char *end = *at == '{' && at[1] != '{' ? strchr(at, '}') : NULL;
        g_autofree char *source = end ? g_strndup(at + 1, (size_t)(end - at - 1)) : NULL;
        const Formula *value = source ? parse_formula(reader, source, node->place, node) : NULL;
        if (value) {
            TextPiece piece = {scene_string(reader->scene, plain->str + start), value};
            g_array_append_val(pieces, piece);
            start = g_string_append_c(plain, '0')->len;
            at = end;
        } else {
            g_string_append_c(plain, *at);
            at += (*at == '{' || *at == '}') && at[1] == *at;
        }
    }
    TextPiece last = {scene_string(reader->scene, plain->str + start), NULL};
    g_array_append_val(pieces, last);
    return pieces->len > 1 ? (const TextPiece *)pieces->data : NULL;
}

void read_text_node(SceneReader *reader, const Element *element, Node *node)
{
    Loader *loader = reader->loader;
    static const char *const alignments[] = {"left", "center", "right", NULL};
    Faults *faults = loader->faults;
    const Attribute *font = element_attribute(element, "font");
    TextStyle style = {
        .font = font ? loader_font(loader, font) : NULL,
        .size = value_number(faults, element, "size", 16),
        .bold = value_flag(faults, element, "bold", false),
        .italic = value_flag(faults, element, "italic", false),
        .box = {node->now.width, 0},
        .across = (Align)value_choice(faults, element, "align", alignments),
        .wraps = true,
    };
    g_autofree char *content = without_indentation(element->text);
    g_autoptr(GString) plain = g_string_new(NULL);
    if (strlen(content) <= LIMIT_TEXT_BYTES)
        node->text.pieces = read_pieces(reader, node, content, plain);
    node->text.style = scene_copy(reader->scene, &style, sizeof style);
    node->text.block =
        loader_text(loader, element->place, plain->len ? plain->str : content, &style);
    node->now.width = text_block_size(node->text.block).x;
    node->now.height = text_block_size(node->text.block).y;
}
