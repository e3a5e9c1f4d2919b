/* Cyclic redundancy checks, by ISA-L. Call these and not the library, since they also do what
 * simd_clear_after_isal explains. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of PNG and gzip. */
uint32_t checksum_crc32(const void *data, size_t size);

/* Continues a checksum over more bytes. The checksum of no bytes is 0. */
uint64_t checksum_crc64(uint64_t checksum, const void *data, size_t size);
