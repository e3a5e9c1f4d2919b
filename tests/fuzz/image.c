/* Every image header, and all of Aseprite's format. Other formats' pixels are the libraries' job.
 */
#include <string.h>

#include "asset/aseprite.h"
#include "asset/image_header.h"
#include "asset/sound.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) content = g_bytes_new_static(data, size);
    sound_unref(sound_decode(content, "sound", NULL));
    ImageHeader header;
    image_header_read(content, "image.tga", &header, NULL);
    if (image_header_read(content, "image", &header, NULL) &&
        strcmp(header.format, "Aseprite") == 0)
        image_unref(aseprite_decode(content, header.size));
    return 0;
}
