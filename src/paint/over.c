#include "paint/over.h"

#include "paint/over_avx512.h"

#if defined(__aarch64__) && !defined(WITHOUT_SIMD)
#define WITH_NEON
#include <arm_neon.h>
#endif

/* Two channels go in each product. No channel of a premultiplied pixel exceeds its alpha, so the
 * sum cannot carry. */
static inline Pixel over_pixel(Pixel above, Pixel below)
{
    const uint32_t pairs = 0x00ff00ff;
    uint32_t rest = ~above >> 24;
    uint32_t even = (below & pairs) * rest + 0x00800080;
    uint32_t odd = (below >> 8 & pairs) * rest + 0x00800080;
    return above +
           (((even + (even >> 8 & pairs)) >> 8 & pairs) | ((odd + (odd >> 8 & pairs)) & ~pairs));
}

static inline void over_row(Pixel *target, const Pixel *source, int count, Pixel colour)
{
    for (int x = 0; x < count; x++)
        target[x] = over_pixel(
            colour == PIXEL_WHITE ? source[x] : pixel_multiply(source[x], colour), target[x]);
}

typedef void (*RowFunction)(Pixel *target, const Pixel *source, int count, Pixel colour);

static inline void over_with(RowFunction over, Canvas target, const Pixel *source,
                             ptrdiff_t source_stride, Pixel colour)
{
    for (int y = 0; y < target.height; y++)
        over(target.pixels + y * target.stride, source + y * source_stride, target.width, colour);
}

static inline ptrdiff_t first_row(uint32_t rows)
{
    return __builtin_ctzll(rows);
}

static inline void over_strip_with(RowFunction over, const Strips *strips, int x, int width,
                                   Pixel colour)
{
    Canvas target = strips->target;
    const Pixel *source = strips->source + x;
    ptrdiff_t source_stride = strips->source_stride;
    for (uint32_t rows = strips->shown[x / STRIP_WIDTH]; rows; rows &= rows - 1)
        over(target.pixels + x + first_row(rows) * target.stride,
             source + first_row(rows) * source_stride, width, colour);
}

/* The usual strip gets a loop of its own, in which width and colour are constants. */
static inline void over_strips_with(RowFunction over, const Strips *strips)
{
    int width = strips->target.width;
    int x = 0;
    for (; strips->colour == PIXEL_WHITE && x + STRIP_WIDTH <= width; x += STRIP_WIDTH)
        over_strip_with(over, strips, x, STRIP_WIDTH, PIXEL_WHITE);
    for (; x < width; x += STRIP_WIDTH)
        over_strip_with(over, strips, x, MIN(STRIP_WIDTH, width - x), strips->colour);
}

static inline void over_fragments_in(RowFunction over, Canvas band, const Fragment *fragments,
                                     ptrdiff_t count, Pixel colour)
{
    for (const Fragment *fragment = fragments + count; fragment > fragments;) {
        fragment--;
        int x = (int)(fragment->place / STENCIL_ROWS);
        Pixel *target = band.pixels + fragment->place % STENCIL_ROWS * band.stride + x;
        if (__builtin_expect(x > band.width - STRIP_WIDTH, 0))
            over_row(target, fragment->pixels, band.width - x, colour);
        else
            over(target, fragment->pixels, STRIP_WIDTH, colour);
    }
}

/* The usual colour gets a loop of its own. */
static inline void over_fragments_with(RowFunction over, Canvas band, const Fragment *fragments,
                                       ptrdiff_t count, Pixel colour)
{
    if (colour == PIXEL_WHITE)
        over_fragments_in(over, band, fragments, count, PIXEL_WHITE);
    else
        over_fragments_in(over, band, fragments, count, colour);
}

static void over_plain(Canvas target, const Pixel *source, ptrdiff_t source_stride, Pixel colour)
{
    over_with(over_row, target, source, source_stride, colour);
}

__attribute__((flatten)) static void over_strips_plain(const Strips *strips)
{
    over_strips_with(over_row, strips);
}

__attribute__((flatten)) static void over_fragments_plain(Canvas band, const Fragment *fragments,
                                                          ptrdiff_t count, Pixel colour)
{
    over_fragments_with(over_row, band, fragments, count, colour);
}

static bool add_cutout_plain(uint32_t *cover, const Cutout *cutout, uint32_t *shown)
{
    return cover_add_cutout(cover, cutout, shown);
}

#ifdef WITH_X86
static inline __m128i multiply_sse2(__m128i a, __m128i b)
{
    const __m128i zero = _mm_setzero_si128();
    const __m128i half = _mm_set1_epi16(128);
    const __m128i scale = _mm_set1_epi16(257);
    __m128i low = _mm_mullo_epi16(_mm_unpacklo_epi8(a, zero), _mm_unpacklo_epi8(b, zero));
    __m128i high = _mm_mullo_epi16(_mm_unpackhi_epi8(a, zero), _mm_unpackhi_epi8(b, zero));
    return _mm_packus_epi16(_mm_mulhi_epu16(_mm_add_epi16(low, half), scale),
                            _mm_mulhi_epu16(_mm_add_epi16(high, half), scale));
}

static inline void over_row_sse2(Pixel *target, const Pixel *source, int count, Pixel colour)
{
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        __m128i above = _mm_loadu_si128((const __m128i *)(source + x));
        if (colour != PIXEL_WHITE)
            above = multiply_sse2(above, _mm_set1_epi32((int)colour));
        __m128i rest = _mm_srli_epi32(_mm_xor_si128(above, _mm_set1_epi32(-1)), 24);
        rest = _mm_or_si128(rest, _mm_slli_epi32(rest, 8));
        rest = _mm_or_si128(rest, _mm_slli_epi32(rest, 16));
        __m128i below = multiply_sse2(_mm_loadu_si128((const __m128i *)(target + x)), rest);
        _mm_storeu_si128((__m128i *)(target + x), _mm_add_epi8(above, below));
    }
    over_row(target + x, source + x, count - x, colour);
}

static void over_sse2(Canvas target, const Pixel *source, ptrdiff_t source_stride, Pixel colour)
{
    over_with(over_row_sse2, target, source, source_stride, colour);
}

__attribute__((flatten)) static void over_strips_sse2(const Strips *strips)
{
    over_strips_with(over_row_sse2, strips);
}

__attribute__((flatten)) static void over_fragments_sse2(Canvas band, const Fragment *fragments,
                                                         ptrdiff_t count, Pixel colour)
{
    over_fragments_with(over_row_sse2, band, fragments, count, colour);
}

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load_avx2(const Pixel *pixels)
{
    return _mm256_loadu_si256((const __m256i *)pixels);
}

AVX2 static inline void store_avx2(Pixel *pixels, __m256i values)
{
    _mm256_storeu_si256((__m256i *)pixels, values);
}

AVX2 static inline __m256i multiply_avx2(__m256i a, __m256i b)
{
    const __m256i zero = _mm256_setzero_si256();
    const __m256i half = _mm256_set1_epi16(128);
    const __m256i scale = _mm256_set1_epi16(257);
    __m256i low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(a, zero), _mm256_unpacklo_epi8(b, zero));
    __m256i high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(a, zero), _mm256_unpackhi_epi8(b, zero));
    return _mm256_packus_epi16(_mm256_mulhi_epu16(_mm256_add_epi16(low, half), scale),
                               _mm256_mulhi_epu16(_mm256_add_epi16(high, half), scale));
}

AVX2 static inline __m256i blend_avx2(__m256i above, __m256i below)
{
    const __m256i alphas = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
    const __m256i low_bytes = _mm256_set1_epi16(255);
    const __m256i half = _mm256_set1_epi16(128);
    const __m256i scale = _mm256_set1_epi16(257);
    __m256i rest = _mm256_xor_si256(_mm256_shuffle_epi8(above, alphas), low_bytes);
    __m256i even = _mm256_mullo_epi16(_mm256_and_si256(below, low_bytes), rest);
    __m256i odd = _mm256_mullo_epi16(_mm256_srli_epi16(below, 8), rest);
    even = _mm256_mulhi_epu16(_mm256_add_epi16(even, half), scale);
    odd = _mm256_mulhi_epu16(_mm256_add_epi16(odd, half), scale);
    return _mm256_add_epi8(_mm256_add_epi8(above, even), _mm256_slli_epi16(odd, 8));
}

AVX2 static void over_avx2(Canvas target, const Pixel *source, ptrdiff_t source_stride,
                           Pixel colour)
{
    const __m256i opaque = _mm256_set1_epi32((int)0xff000000U);
    const __m256i tint = _mm256_set1_epi32((int)colour);
    const int whole = target.width & ~7;
    for (int y = 0; y < target.height; y++, source += source_stride) {
        Pixel *row = target.pixels + y * target.stride;
        for (int x = 0; x < whole; x += 8) {
            __m256i above = load_avx2(source + x);
            if (_mm256_testz_si256(above, above))
                continue;
            if (colour != PIXEL_WHITE)
                above = multiply_avx2(above, tint);
            if (!_mm256_testc_si256(above, opaque))
                above = blend_avx2(above, load_avx2(row + x));
            store_avx2(row + x, above);
        }
        /* Not with a masked store, which some processors take dozens of cycles over. */
        over_row(row + whole, source + whole, target.width - whole, colour);
    }
}

/* No branch depends on a pixel, since a sprite's edges cannot be predicted. */
AVX2 static inline void over_strip_avx2(const Strips *strips, int x, uint32_t rows,
                                        const __m256i *tint)
{
    Canvas target = strips->target;
    const Pixel *source = strips->source + x;
    ptrdiff_t source_stride = strips->source_stride;
    for (target.pixels += x; rows; rows &= rows - 1) {
        Pixel *row = target.pixels + first_row(rows) * target.stride;
        __m256i above = load_avx2(source + first_row(rows) * source_stride);
        store_avx2(row, blend_avx2(tint ? multiply_avx2(above, *tint) : above, load_avx2(row)));
    }
}

/* Two strips in one loop, since the end of each loop is a branch that cannot be predicted. */
AVX2 static inline void over_two_strips_avx2(const Strips *strips, int x, const uint32_t *shown)
{
    Canvas target = strips->target;
    const Pixel *source = strips->source + x;
    ptrdiff_t source_stride = strips->source_stride;
    target.pixels += x;
    for (uint64_t both = shown[0] | (uint64_t)shown[1] << 32; both; both &= both - 1) {
        ptrdiff_t bit = __builtin_ctzll(both);
        ptrdiff_t y = bit & 31;
        ptrdiff_t column = (bit >> 5) * STRIP_WIDTH;
        Pixel *row = target.pixels + y * target.stride + column;
        store_avx2(row, blend_avx2(load_avx2(source + y * source_stride + column), load_avx2(row)));
    }
}

enum { NARROWEST_ACROSS = 72 };

/* Going down a strip is slow where rows lie a multiple of 4 KB apart, since they then compete for
 * one set of the cache. So wide art goes across its first `count` strips, a row at a time. */
AVX2 static inline void over_across_avx2(const Strips *strips, int count, const __m256i *tint)
{
    uint32_t whole_strips = UINT32_MAX >> (MOST_STRIPS - count);
    for (int y = 0; y < strips->target.height; y++) {
        uint32_t shown = 0;
        for (int i = 0; i < count; i += 8) {
            __m256i words =
                _mm256_sll_epi32(load_avx2(strips->shown + i), _mm_cvtsi32_si128(31 - y));
            shown |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(words)) << i;
        }
        Pixel *row = strips->target.pixels + y * strips->target.stride;
        const Pixel *source = strips->source + y * strips->source_stride;
        for (shown &= whole_strips; shown; shown &= shown - 1) {
            ptrdiff_t x = (ptrdiff_t)STRIP_WIDTH * __builtin_ctz(shown);
            __m256i above = load_avx2(source + x);
            store_avx2(row + x,
                       blend_avx2(tint ? multiply_avx2(above, *tint) : above, load_avx2(row + x)));
        }
    }
}

/* Returns how many strips it has painted. */
AVX2 __attribute__((noinline)) static int over_wide_avx2(const Strips *strips)
{
    int count = strips->target.width / STRIP_WIDTH;
    __m256i tint = _mm256_set1_epi32((int)strips->colour);
    if (strips->colour == PIXEL_WHITE)
        over_across_avx2(strips, count, NULL);
    else
        over_across_avx2(strips, count, &tint);
    return count;
}

AVX2 static void over_strips_avx2(const Strips *strips)
{
    int last = strips->target.width - STRIP_WIDTH;
    if (last < 0) {
        over_strips_sse2(strips);
        return;
    }
    int done = strips->target.width >= NARROWEST_ACROSS ? over_wide_avx2(strips) : 0;
    const uint32_t *shown = strips->shown + done;
    int x = done * STRIP_WIDTH;
    for (; strips->colour == PIXEL_WHITE && x + STRIP_WIDTH <= last;
         x += 2 * STRIP_WIDTH, shown += 2)
        over_two_strips_avx2(strips, x, shown);
    for (; strips->colour == PIXEL_WHITE && x <= last; x += STRIP_WIDTH)
        over_strip_avx2(strips, x, *shown++, NULL);
    /* A narrow last strip is moved left to full width. A clear tint masks the overlap. */
    for (; x < strips->target.width; x += STRIP_WIDTH) {
        __m256i fresh = _mm256_cmpgt_epi32(_mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8),
                                           _mm256_set1_epi32(x - last));
        __m256i tint = _mm256_and_si256(_mm256_set1_epi32((int)strips->colour), fresh);
        over_strip_avx2(strips, MIN(x, last), *shown++, &tint);
    }
}

/* A RowFunction for a whole strip's width only. */
AVX2 static inline void over_eight_avx2(Pixel *target, const Pixel *source, int count, Pixel colour)
{
    g_assert(count == STRIP_WIDTH);
    __m256i above = load_avx2(source);
    if (colour != PIXEL_WHITE)
        above = multiply_avx2(above, _mm256_set1_epi32((int)colour));
    store_avx2(target, blend_avx2(above, load_avx2(target)));
}

AVX2 __attribute__((flatten)) static void
over_fragments_avx2(Canvas band, const Fragment *fragments, ptrdiff_t count, Pixel colour)
{
    over_fragments_with(over_eight_avx2, band, fragments, count, colour);
}

AVX2 static bool add_cutout_avx2(uint32_t *cover, const Cutout *cutout, uint32_t *shown)
{
    return cover_add_cutout(cover, cutout, shown);
}

static void over_strips_widest(const Strips *strips)
{
    if (strips->target.width >= NARROWEST_ACROSS)
        over_strips_avx2(strips);
    else
        over_strips_avx512(strips);
}
#endif

#ifdef WITH_NEON
static inline uint8x8_t multiply_neon(uint8x8_t a, uint8x8_t b)
{
    uint16x8_t product = vmull_u8(a, b);
    return vraddhn_u16(product, vrshrq_n_u16(product, 8));
}

static inline void over_row_neon(Pixel *target, const Pixel *source, int count, Pixel colour)
{
    const uint8x8x4_t tint = vld4_dup_u8((const uint8_t *)&colour);
    int x = 0;
    for (; x + 8 <= count; x += 8) {
        uint8x8x4_t above = vld4_u8((const uint8_t *)(source + x));
        uint8x8x4_t below = vld4_u8((const uint8_t *)(target + x));
        for (int channel = 0; colour != PIXEL_WHITE && channel < 4; channel++)
            above.val[channel] = multiply_neon(above.val[channel], tint.val[channel]);
        uint8x8_t rest = vmvn_u8(above.val[3]);
        for (int channel = 0; channel < 4; channel++)
            below.val[channel] =
                vadd_u8(above.val[channel], multiply_neon(below.val[channel], rest));
        vst4_u8((uint8_t *)(target + x), below);
    }
    over_row(target + x, source + x, count - x, colour);
}

static void over_neon(Canvas target, const Pixel *source, ptrdiff_t source_stride, Pixel colour)
{
    over_with(over_row_neon, target, source, source_stride, colour);
}

__attribute__((flatten)) static void over_strips_neon(const Strips *strips)
{
    over_strips_with(over_row_neon, strips);
}

__attribute__((flatten)) static void over_fragments_neon(Canvas band, const Fragment *fragments,
                                                         ptrdiff_t count, Pixel colour)
{
    over_fragments_with(over_row_neon, band, fragments, count, colour);
}
#endif

int over_kernels(OverKernel kernels[MOST_OVER_KERNELS])
{
    int count = 0;
#ifdef WITH_X86
    if (over_has_avx512())
        kernels[count++] = (OverKernel){"AVX-512", over_avx2, over_strips_widest,
                                        over_fragments_avx2, over_add_cutout_avx512};
    if (__builtin_cpu_supports("avx2"))
        kernels[count++] =
            (OverKernel){"AVX2", over_avx2, over_strips_avx2, over_fragments_avx2, add_cutout_avx2};
    kernels[count++] =
        (OverKernel){"SSE2", over_sse2, over_strips_sse2, over_fragments_sse2, add_cutout_plain};
#endif
#ifdef WITH_NEON
    kernels[count++] =
        (OverKernel){"NEON", over_neon, over_strips_neon, over_fragments_neon, add_cutout_plain};
#endif
    kernels[count++] = (OverKernel){"plain C", over_plain, over_strips_plain, over_fragments_plain,
                                    add_cutout_plain};
    return count;
}
