/* Every image header, Aseprite files, GIFs and the probe of PNGs. The pixels of other
 * formats are the libraries' job. */
#include <isa-l/crc.h>
#include <string.h>

#include "asset/image_header.h"
#include "asset/image_probe.h"
#include "asset/sound.h"
#include "fuzz/target.h"

/* No change to a PNG would get past its checksums by chance. */
static GBytes *with_right_checksums(const uint8_t *data, size_t size)
{
    enum { SIGNATURE = 8, CHUNK_FRAME = 12 };
    uint8_t *copy = g_memdup2(data, size);
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= size;) {
        uint32_t word = 0;
        memcpy(&word, copy + at, sizeof word);
        size_t length = GUINT32_FROM_BE(word);
        if (length > size - at - CHUNK_FRAME)
            break;
        word = crc32_gzip_refl(0, copy + at + 4, length + 4);
        word = GUINT32_TO_BE(word);
        at += length + CHUNK_FRAME;
        memcpy(copy + at - sizeof word, &word, sizeof word);
    }
    return g_bytes_new_take(copy, size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) content = g_bytes_new_static(data, size);
    sound_unref(sound_decode(content, "sound", NULL));
    ImageHeader header;
    if (!image_header_read(content, "image.tga", IMAGE_PLAIN, &header, NULL))
        return 0;
    if (header.format == FORMAT_ASEPRITE || header.format == FORMAT_GIF) {
        image_unref(image_decode(content, "image", IMAGE_PLAIN, NULL));
        image_unref(image_decode(content, "image", IMAGE_FOR_LDTK, NULL));
    }
    if (header.format == FORMAT_PNG) {
        g_autoptr(GBytes) mended = with_right_checksums(data, size);
        image_unref(image_probe(mended, "image.png", IMAGE_PLAIN, NULL));
    }
    return 0;
}
