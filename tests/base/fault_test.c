#include "support/test.h"

#include "base/fault.h"
#include "base/limits.h"

DEFINE_TEST(a_fault_is_one_safe_line_with_its_place)
{
    g_autoptr(Faults) faults = faults_create();
    faults_warning(faults, FAULT_BAD_VALUE, (Place){"a.tmx", 3, 14}, "odd %s", "one\ntwo");
    assert_null(faults_first_error(faults));
    faults_error(faults, FAULT_BAD_VALUE, (Place){"b.tmx", 0, 0}, "empty");
    assert_string_equal(faults_get(faults, 0)->line, "a.tmx:3:14: warning: odd one\\u000atwo");
    assert_string_equal(faults_first_error(faults)->line, "b.tmx: error: empty");
}

DEFINE_TEST(a_fault_found_twice_is_listed_once)
{
    g_autoptr(Faults) faults = faults_create();
    g_autoptr(Faults) more = faults_create();
    faults_error(faults, FAULT_BAD_VALUE, (Place){"a", 1, 1}, "bad");
    faults_error(faults, FAULT_BAD_VALUE, (Place){"a", 1, 1}, "bad");
    faults_error(more, FAULT_BAD_VALUE, (Place){"a", 1, 1}, "bad");
    faults_error(more, FAULT_BAD_VALUE, (Place){"a", 1, 2}, "bad");
    assert_true(faults_contain(faults, faults_get(more, 0)));
    assert_false(faults_contain(faults, faults_get(more, 1)));
    faults_add_all(faults, more);
    assert_int_equal(faults_count(faults), 2);
    assert_int_equal(faults_count_of(faults, SEVERITY_ERROR), 2);
}

DEFINE_TEST(a_flood_of_warnings_is_cut_off_and_hides_no_error)
{
    g_autoptr(Faults) faults = faults_create();
    for (int line = 1; line <= 2 * LIMIT_FAULTS; line++)
        faults_warning(faults, FAULT_BAD_VALUE, (Place){"a", line, 1}, "odd");
    faults_error(faults, FAULT_BAD_VALUE, (Place){"a", 1, 1}, "bad");
    assert_int_equal(faults_count(faults), LIMIT_FAULTS + 2);
    assert_contains(faults_get(faults, LIMIT_FAULTS)->message, "too many faults");
    assert_string_equal(faults_first_error(faults)->message, "bad");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fault_is_one_safe_line_with_its_place),
        TEST(a_fault_found_twice_is_listed_once),
        TEST(a_flood_of_warnings_is_cut_off_and_hides_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
