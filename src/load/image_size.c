/* A level declares the size of an image, and the file may since have changed. */
#include "base/limits.h"
#include "base/text.h"
#include "load/loader.h"

void image_size_check(Loader *loader, const Tileset *tileset, const Element *element,
                      ImageAttributes names)
{
    const Attribute *width = element_attribute(element, names.width);
    double declared = 0;
    if (!tileset->sheet || !loader->load->documents || !width ||
        !text_to_number(width->value, &declared) || declared < 1)
        return;
    int real = tileset->sheet->canvas.width;
    int tile = tileset->tile_size.width;
    if (declared <= LIMIT_COORDINATE && tileset_count_along(tileset, (int)declared, tile) ==
                                            tileset_count_along(tileset, real, tile))
        return;
    g_autofree char *name = text_quoted(element_value(element, names.source));
    faults_warning(
        loader->faults, FAULT_IMAGE_SIZE, width->place,
        "the image %s is %d pixels wide, not %.0f as declared, so its tiles have other ids", name,
        real, declared);
}
