#include "support/test.h"

#include "base/random.h"
#include "base/trigonometry.h"

DEFINE_TEST(quarter_turns_and_diagonals_are_exact)
{
    static const Vec ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarter = -8; quarter <= 8; quarter++) {
        Vec way = vec_from_degrees(90.0 * quarter);
        assert_near(way.x, ways[quarter & 3].x, 0);
        assert_near(way.y, ways[quarter & 3].y, 0);
    }
    assert_near(vec_degrees((Vec){0, 0}), 0, 0);
    assert_near(vec_degrees((Vec){3, 3}), 45, 0);
    assert_near(vec_degrees((Vec){0, -2}), -90, 0);
    assert_near(vec_degrees((Vec){-1, -0.0}), 180, 0);
    assert_near(vec_degrees((Vec){-2, -2}), -135, 0);
}

DEFINE_TEST(they_are_within_a_last_digit_of_the_c_librarys)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        double degrees = 720 * random_fraction(&random) - 360;
        Vec way = vec_from_degrees(degrees);
        assert_near(way.x, cos(degrees * M_PI / 180), 0x1p-52 * fabs(way.x));
        assert_near(way.y, sin(degrees * M_PI / 180), 0x1p-52 * fabs(way.y));
        Vec long_way = {way.x * (i % 3 ? 7 : 1e-9), way.y * (i % 5 ? 3 : 1e9)};
        double angle = atan2(long_way.y, long_way.x) / M_PI * 180;
        assert_near(vec_degrees(long_way), angle, 0x1p-50 * fabs(angle));
    }
}

/* A replay must give the same state on every machine, so not one bit may change. */
DEFINE_TEST(every_bit_is_pinned)
{
    uint64_t hash = 0;
    for (int i = -3600; i < 3600; i++) {
        Vec way = vec_from_degrees(i * 0.37);
        double values[] = {way.x, way.y, vec_degrees((Vec){i % 61, i % 47})};
        for (size_t each = 0; each < G_N_ELEMENTS(values); each++) {
            uint64_t bits = 0;
            memcpy(&bits, &values[each], sizeof bits);
            hash = hash * 1099511628211U + bits;
        }
    }
    assert_int_equal(hash, 0x55946768dc8bda3);
}

DEFINE_TEST(the_rough_sine_is_right_to_14_digits_and_exact_at_quarter_turns)
{
    Random random = {2};
    for (int i = -20000; i < 20000; i++) {
        bool is_quarter = i % 10 == 0;
        double degrees = is_quarter
                             ? 9.0 * i
                             : 3.0 * i * i * (random_fraction(&random) - 0.5) / (i % 3 ? 1e6 : 100);
        Vec rough = vec_from_degrees_roughly(degrees);
        assert_near(rough.x, vec_from_degrees(degrees).x, is_quarter ? 0 : 1e-14);
        assert_near(rough.y, vec_from_degrees(degrees).y, is_quarter ? 0 : 1e-14);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(quarter_turns_and_diagonals_are_exact),
        TEST(they_are_within_a_last_digit_of_the_c_librarys),
        TEST(every_bit_is_pinned),
        TEST(the_rough_sine_is_right_to_14_digits_and_exact_at_quarter_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
