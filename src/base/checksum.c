#include "base/checksum.h"

#include <isa-l/crc.h>
#include <isa-l/crc64.h>

#include "base/simd.h"

uint32_t checksum_crc32(const void *data, size_t size)
{
    uint32_t checksum = crc32_gzip_refl(0, data, size);
    simd_clear_after_isal();
    return checksum;
}

uint64_t checksum_crc64(uint64_t checksum, const void *data, size_t size)
{
    checksum = crc64_ecma_refl(checksum, data, size);
    simd_clear_after_isal();
    return checksum;
}
