#include "support/test.h"

#include <stdatomic.h>

#include "asset/shared_copies.h"
#include "base/workers.h"

static atomic_int copies_made;

static Image *count_and_make(G_GNUC_UNUSED const Art *art, Size size)
{
    copies_made++;
    return image_create(size);
}

static void let_go(Image *copy)
{
    shared_copy_release(copy);
    image_unref(copy);
}

DEFINE_TEST(each_image_region_and_size_has_its_own_copy)
{
    g_autoptr(Image) first = image_of_letters("rg by", 4);
    g_autoptr(Image) second = image_of_letters("rg by", 4);
    copies_made = 0;
    Image *copies[] = {
        shared_copy_acquire(&(Art){first, {0, 0, 4, 4}}, (Size){2, 2}, count_and_make),
        shared_copy_acquire(&(Art){second, {0, 0, 4, 4}}, (Size){2, 2}, count_and_make),
        shared_copy_acquire(&(Art){first, {0, 4, 4, 4}}, (Size){2, 2}, count_and_make),
        shared_copy_acquire(&(Art){first, {0, 0, 4, 4}}, (Size){2, 1}, count_and_make),
    };
    assert_int_equal(copies_made, G_N_ELEMENTS(copies));
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++)
        let_go(copies[i]);
}

enum { HOLDERS = 64 };

typedef struct {
    Art art;
    Image *copies[HOLDERS];
} Holders;

static void acquire(void *context, int index, G_GNUC_UNUSED int worker)
{
    Holders *holders = context;
    holders->copies[index] = shared_copy_acquire(&holders->art, (Size){2, 2}, count_and_make);
}

DEFINE_TEST(threads_share_a_copy_until_the_last_lets_go)
{
    g_autoptr(Image) image = image_of_letters("rg by", 4);
    g_autoptr(Workers) workers = workers_create(4);
    Holders holders = {{image, image_rect(image)}};
    copies_made = 0;
    workers_run(workers, HOLDERS, acquire, &holders);
    for (int i = 1; i < HOLDERS; i++) {
        assert_ptr_equal(holders.copies[i], holders.copies[0]);
        let_go(holders.copies[i]);
    }
    acquire(&holders, 1, 0);
    assert_int_equal(copies_made, 1);

    let_go(holders.copies[0]);
    let_go(holders.copies[1]);
    acquire(&holders, 0, 0);
    assert_int_equal(copies_made, 2);
    let_go(holders.copies[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_image_region_and_size_has_its_own_copy),
        TEST(threads_share_a_copy_until_the_last_lets_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
