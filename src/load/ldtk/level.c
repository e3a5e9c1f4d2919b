#include "load/ldtk/reader.h"

static void read_layer(LdtkReader *reader, const Element *instance, Size level_size, Node *level)
{
    static const char *const types[] = {"Tiles", "AutoLayer", "IntGrid", "Entities", NULL};
    Faults *faults = reader->faults;
    const Element *definition = ldtk_definition(reader, LDTK_LAYER, instance, "layerDefUid");
    Node *node = definition ? loader_add_node(reader->loader, level, NODE_LAYER, instance) : NULL;
    if (!node)
        return;
    node->id = name_intern(element_value(instance, "__identifier"));
    node->now.x = value_number(faults, instance, "__pxTotalOffsetX", 0);
    node->now.y = value_number(faults, instance, "__pxTotalOffsetY", 0);
    node->now.opacity = value_fraction(faults, instance, "__opacity", 1);
    node->now.visible = value_flag(faults, instance, "visible", true);
    /* LDtk's factor is how far a layer lags behind the camera, and a node's is its speed. */
    node->parallax = (Vec){1 - value_number(faults, definition, "parallaxFactorX", 0),
                           1 - value_number(faults, definition, "parallaxFactorY", 0)};
    node->scales_with_parallax = value_flag(faults, definition, "parallaxScaling", true);

    LdtkLayer layer = {instance, definition,
                       (LdtkLayerType)value_choice(faults, instance, "__type", types), node,
                       level_size};
    if (layer.type == LDTK_ENTITIES)
        ldtk_read_entities(reader, &layer);
    else
        ldtk_read_tiles(reader, &layer);
}

/* The file lists the topmost layer first. */
static void read_layers(LdtkReader *reader, const Element *level, Size size, Node *node)
{
    g_autoptr(GSList) from_bottom = NULL;
    FOR_EACH_ITEM(instance, level, "layerInstances")
        from_bottom = g_slist_prepend(from_bottom, (void *)instance);
    for (const GSList *link = from_bottom; link; link = link->next) {
        const Element *instance = link->data;
        Subject outer =
            faults_set_subject(reader->faults, (Subject){SUBJECT_NODE, instance->place});
        read_layer(reader, instance, size, node);
        faults_set_subject(reader->faults, outer);
    }
}

static void add_missing_file_marker(LdtkReader *reader, const Element *entry, Size size, Node *node)
{
    Node *marker = loader_add_node(reader->loader, node, NODE_MARKER, entry);
    if (marker) {
        marker->now.width = size.width;
        marker->now.height = size.height;
    }
}

static Box box_in_world(LdtkReader *reader, const Element *level)
{
    Vec corner = {value_number(reader->faults, level, "worldX", 0),
                  value_number(reader->faults, level, "worldY", 0)};
    return (Box){corner.x, corner.y, corner.x + value_number(reader->faults, level, "pxWid", 0),
                 corner.y + value_number(reader->faults, level, "pxHei", 0)};
}

/* Only those at its four sides, and not those at its corners or at other depths. */
static const GArray *read_neighbours(LdtkReader *reader, const Element *entry)
{
    GArray *neighbours = scene_array(reader->loader->scene, sizeof(Neighbour));
    Box own = box_in_world(reader, entry);
    FOR_EACH_ITEM(item, entry, "__neighbours") {
        const Element *other = g_hash_table_lookup(
            reader->levels,
            element_value_or(item, "levelIid", element_value_or(item, "levelUid", "")));
        const char *side = element_value_or(item, "dir", "");
        if (!other || !g_strv_contains((const char *[]){"n", "e", "s", "w", NULL}, side))
            continue;
        Box box = box_in_world(reader, other);
        Vec size = {box.right - box.left, box.bottom - box.top};
        /* Levels in a row or a column have no positions, so the side places it along that axis. */
        Vec corner = {*side == 'e'   ? own.right - own.left
                      : *side == 'w' ? -size.x
                                     : box.left - own.left,
                      *side == 's'   ? own.bottom - own.top
                      : *side == 'n' ? -size.y
                                     : box.top - own.top};
        Neighbour neighbour = {name_intern(element_value(other, "identifier")),
                               {corner.x, corner.y, corner.x + size.x, corner.y + size.y},
                               item->place};
        if (neighbour.level)
            g_array_append_val(neighbours, neighbour);
    }
    return neighbours;
}

bool ldtk_read_level(LdtkReader *reader, const Element *entry, Node *node)
{
    const Attribute *file = element_attribute(entry, "externalRelPath");
    const Element *external = file ? loader_document(reader->loader, file, "ldtkl") : NULL;
    const Element *level = external ? external : entry;
    if (!node->id) /* a scene's own name for it comes first */
        node->id = name_intern(element_value(entry, "identifier"));
    Size size = {0};
    size.width = ldtk_size(reader, level, "pxWid");
    size.height = ldtk_size(reader, level, "pxHei");
    if (!size.width || !size.height)
        return false;

    Map *map = ldtk_create_map(reader, size, ldtk_default_cell(reader));
    map->background = ldtk_colour(reader, level, "__bgColor", COLOUR_CLEAR);
    map->parallax_origin = box_centre(map->bounds);
    map->neighbours = read_neighbours(reader, entry);
    node_become_map(node, map);
    node->properties = ldtk_read_fields(reader, level);
    /* The image's path starts from the project, so it is read from the project's own copy. */
    ldtk_read_background(reader, entry, size, node);
    if (file && !external)
        add_missing_file_marker(reader, entry, size, node);
    read_layers(reader, level, size, node);
    return true;
}
