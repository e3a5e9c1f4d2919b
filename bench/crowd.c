#include "crowd.h"

#include "base/random.h"
#include "bench.h"

Ball *crowd_create(int count)
{
    enum { FASTEST = 120 };
    Random random = {1};
    Ball *balls = g_new(Ball, (size_t)count);
    for (int i = 0; i < count; i++) {
        balls[i].place.x = random_fraction(&random) * CROWD_WIDTH;
        balls[i].place.y = random_fraction(&random) * CROWD_HEIGHT;
        balls[i].velocity.x = (2 * random_fraction(&random) - 1) * FASTEST;
        balls[i].velocity.y = (2 * random_fraction(&random) - 1) * FASTEST;
    }
    return balls;
}

/* An opaque body in a translucent halo, so that there is something to blend. */
void crowd_write_art(void)
{
    g_autoptr(GString) text =
        g_string_new("<scene width='32' height='32'>"
                     "<ellipse width='32' height='32' fill='#40a0e060'/>"
                     "<ellipse x='2' y='2' width='28' height='28' fill='#2060c0'/>"
                     "<ellipse x='8' y='7' width='9' height='7' fill='#ffffffa0'/></scene>");
    write_file("ball.xml", text);
    time_command("\"$DIORAMA\" render ball.xml --background transparent -o ball.png");
}
