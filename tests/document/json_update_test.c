#include "support/test.h"

#include "document/json.h"

static const char START[] =
    "{\"a\":1,\n\"list\":[{\"n\":[1,2],\"o\":{\"é\":\"x\"}},\n"
    " {\"deep\":[{\"p\":[{\"q\":true},null,\"s\"]}],\"z\":3},{}],\n"
    "\"more\":[[{\"b\":2}],{\"c\":[\"d\",\"e\",\"f\",\"g\"]}],\"end\":{\"e\":0}}";

static void describe(GString *text, const Element *element)
{
    g_string_append_printf(text, "<%s %d:%d %u/%u %d %" G_GUINT64_FORMAT, element->name,
                           element->place.line, element->place.column, element->index,
                           element->length, element->is_array, element->checksum);
    for (size_t i = 0; i < element->attribute_count; i++) {
        const Attribute *each = &element->attributes[i];
        g_string_append_printf(text, " %s=%s %d:%d", each->name, each->value, each->place.line,
                               each->place.column);
    }
    FOR_EACH_CHILD(child, element)
        describe(text, child);
    g_string_append_c(text, '>');
}

static void assert_same_tree(const Document *found, const Document *wanted)
{
    g_autoptr(GString) one = g_string_new(NULL);
    g_autoptr(GString) other = g_string_new(NULL);
    assert_non_null(wanted->root);
    describe(one, found->root);
    describe(other, wanted->root);
    assert_string_equal(one->str, other->str);
    assert_int_equal(found->blocks->len + found->grafted_count, wanted->blocks->len);
}

static GBytes *edited(GBytes *content, GRand *dice)
{
    static const char *const pieces[] = {"",  "\n", " ",        "7",           "é",
                                         "}", "{",  "\"k\":1,", "\"k\":{},\n", "},{"};
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    GString *text = g_string_new_len(data, (gssize)size);
    int at = g_rand_int_range(dice, 0, (int)size);
    g_string_erase(text, at, g_rand_int_range(dice, 0, 4) == 0);
    g_string_insert(text, at, pieces[g_rand_int_range(dice, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free_to_bytes(text);
}

DEFINE_TEST(an_updated_document_equals_one_that_is_parsed_afresh)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    int updates = 0;
    for (int run = 0; run < 300; run++) {
        g_autoptr(GBytes) content = g_bytes_new_static(START, strlen(START));
        g_autoptr(Document) document = json_parse(content, "a.json", false);
        for (int edit = 0; edit < 30; edit++) {
            g_autoptr(GBytes) next = edited(content, dice);
            if (json_update(document, content, next)) {
                g_bytes_unref(content);
                content = g_steal_pointer(&next);
                updates++;
            }
            g_autoptr(Document) fresh = json_parse(content, "a.json", false);
            assert_same_tree(document, fresh);
        }
    }
    assert_true(updates > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_updated_document_equals_one_that_is_parsed_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
