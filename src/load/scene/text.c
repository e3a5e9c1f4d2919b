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
 * doubled brace stands for itself. */
static const Formula *parse_text(SceneReader *reader, const char *text, Place place,
                                 const Node *owner, GString *plain)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(TextPiece));
    size_t start = 0;
    for (const char *at = text; *at; at++) {
        const char *end = *at == '{' && at[1] != '{' ? strchr(at, '}') : NULL;
        g_autofree char *source = end ? g_strndup(at + 1, (size_t)(end - at - 1)) : NULL;
        const Formula *value = source ? parse_formula(reader, source, place, owner) : NULL;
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
    Formula formula = {FORMULA_TEXT, text_value(last.words)};
    if (pieces->len > 1)
        formula = (Formula){FORMULA_JOIN, .pieces = scene_copy(reader->scene, pieces->data,
                                                               pieces->len * sizeof(TextPiece))};
    return scene_copy(reader->scene, &formula, sizeof formula);
}

const Formula *read_text_formula(SceneReader *reader, const Element *element, const char *name,
                                 const Node *owner)
{
    const Attribute *attribute = element_attribute(element, name);
    if (attribute && strlen(attribute->value) > LIMIT_TEXT_BYTES) {
        faults_error(reader->faults, FAULT_LIMIT, attribute->place,
                     "the text is past the limit of %d bytes", LIMIT_TEXT_BYTES);
        return NULL;
    }
    g_autoptr(GString) plain = g_string_new(NULL);
    return attribute ? parse_text(reader, attribute->value, attribute->place, owner, plain) : NULL;
}

/* The text itself if it has the attribute, or else the nearest element round it that has. */
static const Element *styled_by(const SceneReader *reader, const Element *text, const char *name)
{
    const Element *element = text;
    for (guint i = reader->enclosing->len; i > 0 && !element_attribute(element, name); i--)
        element = reader->enclosing->pdata[i - 1];
    return element;
}

void read_text_node(SceneReader *reader, const Element *element, Node *node)
{
    Loader *loader = reader->loader;
    static const char *const alignments[] = {"left", "center", "right", NULL};
    Faults *faults = loader->faults;
    const Attribute *font = element_attribute(styled_by(reader, element, "font"), "font");
    TextStyle style = {
        .font = font ? loader_font(loader, font) : NULL,
        .size = value_number(faults, styled_by(reader, element, "size"), "size", 16),
        .bold = value_flag(faults, styled_by(reader, element, "bold"), "bold", false),
        .italic = value_flag(faults, styled_by(reader, element, "italic"), "italic", false),
        .box = {node->now.width, 0},
        .across = (Align)value_choice(faults, element, "align", alignments),
        .wraps = true,
    };
    if (colour_parse_css(element_value_or(styled_by(reader, element, "outline"), "outline", ""),
                         &style.outline))
        style.outline_width = value_number(faults, styled_by(reader, element, "outline-width"),
                                           "outline-width", greater(round(style.size / 12), 1));
    g_autofree char *content = without_indentation(element->text);
    g_autoptr(GString) plain = g_string_new(NULL);
    const Formula *formula = strlen(content) <= LIMIT_TEXT_BYTES
                                 ? parse_text(reader, content, node->place, node, plain)
                                 : NULL;
    node->text.content = formula && formula->kind == FORMULA_JOIN ? formula : NULL;
    node->text.reveal = read_formula(reader, element, "reveal", node);
    node->text.style = scene_copy(reader->scene, &style, sizeof style);
    node->text.block =
        loader_text(loader, element->place, plain->len ? plain->str : content, &style);
    node->now.width = text_block_size(node->text.block).x;
    node->now.height = text_block_size(node->text.block).y;
}
