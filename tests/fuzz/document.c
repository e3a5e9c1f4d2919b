/* JSON and XML into elements, with the respelling of Tiled's JSON and the schema of scenes. */
#include "fuzz/target.h"
#include "load/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) content = g_bytes_new_static(data, size);
    document_free(format_parse(content, "document"));
    return 0;
}
