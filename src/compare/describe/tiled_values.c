/* Tiled's attributes and properties, in one spelling. TMX leaves defaults out where JSON states
 * them, and the two write flags, colours and numbers differently. */
#include <string.h>

#include "compare/describe/describer.h"

#define LAYER_DEFAULTS                                                                             \
    "x=0 y=0 offsetx=0 offsety=0 opacity=1 visible=true locked=false parallaxx=1 parallaxy=1 "     \
    "mode=normal class="

static const struct {
    const char *element, *values;
} DEFAULTS[] = {
    {"object", "x=0 y=0 width=0 height=0 rotation=0 opacity=1 visible=true class="},
    {"map", "orientation=orthogonal renderorder=right-down infinite=false parallaxoriginx=0 "
            "parallaxoriginy=0 skewx=0 skewy=0 hexsidelength=0 staggeraxis=y staggerindex=odd "
            "class="},
    {"layer", LAYER_DEFAULTS},
    {"group", LAYER_DEFAULTS},
    {"objectgroup", LAYER_DEFAULTS " draworder=topdown"},
    {"imagelayer", LAYER_DEFAULTS " repeatx=false repeaty=false"},
    {"tileset", "margin=0 spacing=0 objectalignment=unspecified tilerendersize=tile "
                "fillmode=stretch class="},
    {"tile", "probability=1 x=0 y=0 class="},
    {"text", "fontfamily=sans-serif pixelsize=16 wrap=false color=#000000 bold=false italic=false "
             "underline=false strikeout=false kerning=true halign=left valign=top"},
    {"tileoffset", "x=0 y=0"},
    {"wangcolor", "probability=1"},
    {"world", "onlyShowAdjacentMaps=false"},
};

const char *describe_tiled_defaults(const char *element)
{
    for (size_t i = 0; i < G_N_ELEMENTS(DEFAULTS); i++)
        if (strcmp(element, DEFAULTS[i].element) == 0)
            return DEFAULTS[i].values;
    return NULL;
}

static const char *spell_colour(Item *item, const char *text)
{
    Colour c;
    if (!colour_parse_tiled(text, &c))
        return text;
    g_autofree char *spelt =
        c.alpha == 255 ? g_strdup_printf("#%02x%02x%02x", c.red, c.green, c.blue)
                       : g_strdup_printf("#%02x%02x%02x%02x", c.alpha, c.red, c.green, c.blue);
    return item_string(item, spelt);
}

const char *describe_tiled_flag(const char *text)
{
    if (strcmp(text, "1") == 0)
        return "true";
    return strcmp(text, "0") == 0 ? "false" : text;
}

static const char *spell(Item *item, const char *name, const char *value)
{
    if (g_strv_contains(WORDS("name", "class", "fontfamily"), name))
        return value;
    if (g_strv_contains(WORDS("visible", "locked", "infinite", "repeatx", "repeaty", "wrap", "bold",
                              "italic", "underline", "strikeout", "kerning", "hflip", "vflip",
                              "dflip", "rotate", "preferuntransformed"),
                        name))
        return describe_tiled_flag(value);
    if (strcmp(name, "tintcolor") == 0 && value[0] != '#') /* which Tiled ignores */
        return value;
    if (g_str_has_suffix(name, "color") || strcmp(name, "trans") == 0)
        return spell_colour(item, value);
    if (strcmp(name, "terrain") == 0) { /* a corner without one is -1 in JSON, and blank in TMX */
        g_autoptr(GString) corners = g_string_new(describe_numbers(item, value));
        g_string_replace(corners, "-1", "", 0);
        return item_string(item, corners->str);
    }
    return (strcmp(name, "wangid") == 0 ? describe_numbers : describe_number)(item, value);
}

static bool is_real(const Element *element, const char *name)
{
    return (element_is(element, "object") && g_strv_contains(WORDS("x", "y", "rotation"), name)) ||
           g_strv_contains(WORDS("opacity", "offsetx", "offsety", "parallaxx", "parallaxy",
                                 "parallaxoriginx", "parallaxoriginy", "probability"),
                           name);
}

static void add_stated(Item *item, const Element *element, const char *const *left_out)
{
    bool has_class_as_type = element_is(element, "object") || element_is(element, "tile");
    for (size_t i = 0; i < element->attribute_count; i++) {
        const Attribute *attribute = &element->attributes[i];
        const char *name = attribute->name;
        if (!*attribute->value || g_strv_contains(left_out, name))
            continue;
        name = has_class_as_type && strcmp(name, "type") == 0 ? "class" : name;
        /* An image layer's x and y are its offset in old files, and mean nothing beside one. */
        if (element_is(element, "imagelayer") && g_strv_contains(WORDS("x", "y"), name)) {
            if (element_attribute(element, "offsetx") || element_attribute(element, "offsety"))
                continue;
            name = *name == 'x' ? "offsetx" : "offsety";
        }
        Fact *fact = item_add_fact(item, name, spell(item, name, attribute->value));
        fact->is_optional =
            element_is(element, "tileset") && g_strv_contains(WORDS("tilecount", "columns"), name);
        if (is_real(element, name))
            describe_real(fact, element);
        if (strcmp(name, "opacity") == 0) /* which was once a float, even in JSON */
            fact->is_rounded = true;
    }
}

/* The names and values of each row of DEFAULTS, in turn. They are split once, and never freed. */
static char **split_defaults(size_t row)
{
    static char **rows[G_N_ELEMENTS(DEFAULTS)];
    if (g_once_init_enter(&rows[row]))
        g_once_init_leave(&rows[row], g_strsplit_set(DEFAULTS[row].values, " =", -1));
    return rows[row];
}

static void add_defaults(Item *item, char **pairs)
{
    for (char **pair = pairs; *pair; pair += 2) {
        Fact *fact = item_find_fact(item, pair[0]);
        fact = fact ? fact : item_add_lasting_fact(item, (Fact){pair[0], pair[1]});
        fact->is_default = strcmp(fact->value, pair[1]) == 0;
    }
}

void describe_tiled_attributes(Item *item, const Element *element, const Element *inherited,
                               const char *const *left_out)
{
    add_stated(item, element, left_out);
    if (inherited)
        add_stated(item, inherited, left_out);
    for (size_t i = 0; i < G_N_ELEMENTS(DEFAULTS); i++)
        if (element_is(element, DEFAULTS[i].element))
            add_defaults(item, split_defaults(i));
}

static void add_value(Describer *describer, Item *item, const Element *element, const char *type)
{
    const Attribute *given = element_attribute(element, "value");
    const char *value = given ? given->value : element->text;
    if (given && strcmp(type, "file") == 0) {
        describe_path(describer, item, "value", given);
        return;
    }
    if (g_strv_contains(WORDS("int", "float", "object"), type))
        value = describe_number(item, value);
    else if (strcmp(type, "bool") == 0)
        value = describe_tiled_flag(value);
    Fact *fact = item_add_fact(item, "value", value);
    if (strcmp(type, "float") == 0)
        describe_real(fact, element);
}

/* The type of a class's member is optional, because JSON leaves it to the project file. */
static void add_property(Describer *describer, Item *owner, const Element *element, bool is_member)
{
    bool is_listed = element_is(element, "item");
    Item *item = item_create(owner, element->name, element_value(element, "name"),
                             ITEM_DETAIL | (is_listed ? ITEM_ORDERED : 0U), element->place);
    const char *type = element_value(element, "type");
    const char *custom = element_value(element, "propertytype");
    if (type || !is_member) {
        Fact *fact = item_add_fact(item, "type", type ? type : "string");
        fact->is_optional = is_member;
        fact->is_default = strcmp(fact->value, "string") == 0;
    }
    if (custom)
        item_add_fact(item, "propertytype", custom)->is_optional = is_member;
    if (!element->first_child && g_strcmp0(type, "class") != 0)
        add_value(describer, item, element, type ? type : "");
    FOR_EACH_CHILD(child, element) {
        if (!element_is(child, "properties"))
            add_property(describer, item, child, false);
        else
            FOR_EACH_CHILD(member, child)
                add_property(describer, item, member, true);
    }
}

static void add_properties(Describer *describer, Item *item, const Element *element,
                           GHashTable *overridden)
{
    FOR_EACH_CHILD(list, element) {
        if (!element_is(list, "properties"))
            continue;
        FOR_EACH_CHILD(property, list) {
            const char *name = element_value(property, "name");
            if (!overridden || !name || !g_hash_table_contains(overridden, name))
                add_property(describer, item, property, false);
        }
    }
}

void describe_tiled_properties(Describer *describer, Item *item, const Element *element,
                               const Element *inherited)
{
    guint first = item->children->len;
    add_properties(describer, item, element, NULL);
    if (!inherited)
        return;
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = first; i < item->children->len; i++)
        if (item_child(item, i)->name)
            g_hash_table_add(own, (void *)item_child(item, i)->name);
    add_properties(describer, item, inherited, own);
}

static void add_image(Describer *describer, Item *item, const Element *image)
{
    const Attribute *source = element_attribute(image, "source");
    const Element *data = element_child(image, "data");
    if (source && *source->value) {
        describe_content(describer, item, "image", source);
    } else if (data) {
        size_t size = 0;
        g_autofree uint8_t *bytes = g_base64_decode(data->text, &size);
        g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA1, bytes, size);
        item_add_fact(item, "image", "embedded")->checksum = item_string(item, checksum);
    }
    for (size_t i = 0; i < image->attribute_count; i++) {
        const Attribute *attribute = &image->attributes[i];
        bool is_size = g_strv_contains(WORDS("width", "height"), attribute->name);
        /* Tiled rewrites the size at each save, and an image layer does not depend on it. */
        if (attribute == source || (is_size && strcmp(item->kind, "layer") == 0))
            continue;
        g_autofree char *name = g_strconcat("image ", attribute->name, NULL);
        item_add_fact(item, name, spell(item, attribute->name, attribute->value))->is_optional =
            is_size;
    }
}

static void add_animation(Item *item, const Element *animation)
{
    g_autoptr(GString) frames = g_string_new(NULL);
    FOR_EACH_CHILD(frame, animation) {
        const char *tile = element_value(frame, "tileid");
        const char *time = element_value(frame, "duration");
        g_string_append_printf(frames, "%s%s for %s ms", frames->len ? ", " : "", tile ? tile : "0",
                               time ? time : "0");
    }
    if (frames->len)
        item_add_fact(item, "animation", frames->str);
}

static void add_other(Describer *describer, Item *owner, const Element *element)
{
    bool is_keyed = element_is(element, "wangtile");
    const char *name_attribute = is_keyed ? "tileid" : "name";
    unsigned traits = is_keyed ? 0 : ITEM_RENAMABLE | ITEM_BULKY;
    if (element_is(element, "wangcolor") || element_is(element, "terrain"))
        traits |= ITEM_ORDERED; /* tiles refer to them by position */
    Item *item = item_create(owner, element->name, element_value(element, name_attribute), traits,
                             element->place);
    describe_tiled_attributes(item, element, NULL, WORDS(name_attribute));
    if (element_has_text(element))
        item_add_fact(item, "content", element->text);
    describe_tiled_children(describer, item, element, WORDS(""));
}

void describe_tiled_children(Describer *describer, Item *item, const Element *element,
                             const char *const *left_out)
{
    if (!g_strv_contains(left_out, "properties"))
        describe_tiled_properties(describer, item, element, NULL);
    FOR_EACH_CHILD(child, element) {
        if (g_strv_contains(left_out, child->name) ||
            g_strv_contains(WORDS("properties", "editorsettings"), child->name))
            continue;
        if (element_is(child, "image"))
            add_image(describer, item, child);
        else if (element_is(child, "animation"))
            add_animation(item, child);
        else if (element_is(child, "wangsets") || element_is(child, "terraintypes"))
            describe_tiled_children(describer, item, child, WORDS(""));
        else
            add_other(describer, item, child);
    }
}
