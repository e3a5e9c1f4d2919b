#include "base/trigonometry.h"

#include <stddef.h>

static const double INVERSE_FACTORIALS[] = {1,
                                            1,
                                            1.0 / 2,
                                            1.0 / 6,
                                            1.0 / 24,
                                            1.0 / 120,
                                            1.0 / 720,
                                            1.0 / 5040,
                                            1.0 / 40320,
                                            1.0 / 362880,
                                            1.0 / 3628800,
                                            1.0 / 39916800,
                                            1.0 / 479001600,
                                            1.0 / 6227020800,
                                            1.0 / 87178291200,
                                            1.0 / 1307674368000,
                                            1.0 / 20922789888000,
                                            1.0 / 355687428096000,
                                            1.0 / 6402373705728000,
                                            1.0 / 121645100408832e3};

/* A "double-double": the number is high + low, where `low` holds what `high` has no room for. */
typedef struct {
    double high, low;
} Wide;

/* `a` is the larger, or else the two nearly cancel. */
static inline Wide wide_add(Wide a, Wide b)
{
    double sum = a.high + b.high;
    return (Wide){sum, (a.high - sum + b.high) + (a.low + b.low)};
}

/* The first 26 bits, so that products of halves are exact. */
static double upper_half(double x)
{
    double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

static inline Wide wide_multiply(Wide a, Wide b)
{
    double product = a.high * b.high;
    double a1 = upper_half(a.high);
    double b1 = upper_half(b.high);
    double a2 = a.high - a1;
    double b2 = b.high - b1;
    return (Wide){product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2 +
                               (a.high * b.low + a.low * b.high)};
}

/* 1 + s * (first + s * (second + s * rest)), where only `rest` is too small to need precision. */
static inline Wide series(Wide s, Wide first, Wide second, double rest)
{
    Wide sum = wide_add(second, (Wide){s.high * rest});
    sum = wide_add(first, wide_multiply(s, sum));
    return wide_add((Wide){1}, wide_multiply(s, sum));
}

/* Taylor's series, on what is left of the angle after the nearest quarter turn. */
static void turn_by(double radians, Wide *cosine, Wide *sine)
{
    static const Wide quarter_turn = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54};
    int quarters = floor_to_int(radians * M_2_PI + 0.5);
    Wide x = wide_add((Wide){radians - quarters * quarter_turn.high},
                      (Wide){-quarters * quarter_turn.low});
    Wide s = wide_multiply(x, (Wide){-x.high, -x.low});
    double even = 0;
    double odd = 0;
    for (int i = 18; i >= 6; i -= 2) {
        even = even * s.high + INVERSE_FACTORIALS[i];
        odd = odd * s.high + INVERSE_FACTORIALS[i + 1];
    }
    Wide near_cosine = series(s, (Wide){0.5}, (Wide){1.0 / 24, 0x1.5555555555555p-59}, even);
    Wide near_sine = wide_multiply(x, series(s, (Wide){1.0 / 6, 0x1.5555555555555p-57},
                                             (Wide){1.0 / 120, 0x1.1111111111111p-63}, odd));
    const Wide cosines[] = {near_cosine,
                            {-near_sine.high, -near_sine.low},
                            {-near_cosine.high, -near_cosine.low},
                            near_sine}; /* after each further quarter turn */
    *cosine = cosines[quarters & 3];
    *sine = cosines[(quarters + 3) & 3];
}

Vec vec_from_degrees(double degrees)
{
    double turned = fabs(degrees) < 360 ? degrees : fmod(degrees, 360);
    Wide cosine;
    Wide sine;
    turn_by(turned * M_PI / 180, &cosine, &sine);
    Vec way = {cosine.high + cosine.low, sine.high + sine.low};
    return turned == 90 * floor_to_int(turned / 90) ? (Vec){round(way.x), round(way.y)} : way;
}

/* Two terms of the series for the cosine, and of that for the sine divided by the angle. */
static inline VecLanes two_terms(int first, double square)
{
    const double *terms = INVERSE_FACTORIALS + first;
    return (VecLanes){terms[0], terms[1]} - square * (VecLanes){terms[2], terms[3]};
}

/* The terms are summed in pairs, so that few steps wait for each other. */
Vec vec_from_degrees_roughly(double degrees)
{
    static const Vec quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const double rounder = 0x1.8p52; /* a sum with it has no room for a fraction */
    if (!(fabs(degrees) < 1e6))
        return vec_from_degrees(degrees);
    double quarters = degrees * (1.0 / 90) + rounder - rounder;
    double x = (degrees - 90 * quarters) * (M_PI / 180);
    double square = x * x;
    double fourth = square * square;
    VecLanes sums = two_terms(0, square) + fourth * two_terms(4, square) +
                    fourth * fourth * (two_terms(8, square) + fourth * two_terms(12, square));
    Vec way = quarter_turns[(int)quarters & 3];
    return vec_add(vec_scale(way, sums[0]), vec_scale((Vec){-way.y, way.x}, sums[1] * x));
}

/* Right to about seven digits (Abramowitz and Stegun, 4.4.49). */
static double rough_angle(Vec v)
{
    static const double terms[] = {0.0028662257,  -0.0161657367, 0.0429096138,
                                   -0.0752896400, 0.1065626393,  -0.1420889944,
                                   0.1999355085,  -0.3333314528, 1};
    double slope = lesser(fabs(v.x), fabs(v.y)) / greater(fabs(v.x), fabs(v.y));
    double sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        sum = sum * (slope * slope) + terms[i];
    double angle = fabs(v.y) > fabs(v.x) ? M_PI_2 - sum * slope : sum * slope;
    return copysign(v.x < 0 ? M_PI - angle : angle, v.y);
}

/* Adding the tangent of what is missing triples the digits that are right. */
double vec_degrees(Vec v)
{
    if (v.y == 0)
        return v.x < 0 ? 180 : 0;
    double radians = rough_angle(v);
    Wide cosine;
    Wide sine;
    turn_by(radians, &cosine, &sine);
    Wide across = wide_add(wide_multiply((Wide){v.y}, cosine), wide_multiply((Wide){-v.x}, sine));
    return (radians + (across.high + across.low) / (v.x * cosine.high + v.y * sine.high)) / M_PI *
           180;
}
