#include "support/test.h"

#include "base/checksum.h"

/* Each standard gives the checksum of these nine digits. */
DEFINE_TEST(the_checksums_are_the_standard_ones)
{
    assert_int_equal(checksum_crc32("123456789", 9), 0xcbf43926U);
    assert_int_equal(checksum_crc64(0, "123456789", 9), 0x995dc9bbdf1939faU);
}

DEFINE_TEST(a_checksum_can_be_taken_in_parts)
{
    assert_int_equal(checksum_crc64(checksum_crc64(0, "1234", 4), "56789", 5),
                     checksum_crc64(0, "123456789", 9));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_checksums_are_the_standard_ones),
        TEST(a_checksum_can_be_taken_in_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
