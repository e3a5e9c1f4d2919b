/* A level declares the size of an image, and the file may since have changed. */
#include "base/text.h"
#include "load/loader.h"

static double declared_length(const Element *element, const char *name, int real)
{
    const char *text = element_value(element, name);
    double length = 0;
    return text && text_to_number(text, &length) && length > 0 ? length : real;
}

void image_size_check(Loader *loader, const Image *image, const Element *element,
                      ImageAttributes names)
{
    if (!image || !loader->load->documents)
        return;
    Size real = {image->canvas.width, image->canvas.height};
    Vec declared = {declared_length(element, names.width, real.width),
                    declared_length(element, names.height, real.height)};
    if (declared.x == real.width && declared.y <= real.height) /* extra rows shift no tile */
        return;
    g_autofree char *name = text_quoted(element_value(element, names.source));
    faults_warning(loader->faults, FAULT_IMAGE_SIZE,
                   element_place_of(element, declared.x != real.width ? names.width : names.height),
                   "the image %s is %dx%d, not %.0fx%.0f as declared", name, real.width,
                   real.height, declared.x, declared.y);
}
