#include "paint/over_avx512.h"

#ifdef WITH_X86
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi2,bmi,bmi2")))

/* A vector has 16 lanes. A span is two vectors side by side, which is four strips. */
enum { LANES = 16, SPAN = 2 * LANES };

/* Asking for VBMI2 also leaves out the first processors with AVX-512, which it slowed down. */
bool over_has_avx512(void)
{
    return simd_has_avx2() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi2");
}

/* A bit for each column of a span that is among the first `count`. */
AVX512 static inline uint32_t first_columns(int count)
{
    return _bzhi_u32(UINT32_MAX, (unsigned)MIN(count, SPAN));
}

/* The product of two bytes, in each 16 bits. */
AVX512 static inline __m512i multiply(__m512i a, __m512i b)
{
    return _mm512_mulhi_epu16(_mm512_add_epi16(_mm512_mullo_epi16(a, b), _mm512_set1_epi16(128)),
                              _mm512_set1_epi16(257));
}

/* Multiplies the even bytes of the pixels by one factor, and the odd bytes by the other. */
AVX512 static inline __m512i scale(__m512i pixels, __m512i even, __m512i odd)
{
    return _mm512_or_si512(multiply(_mm512_and_si512(pixels, _mm512_set1_epi16(255)), even),
                           _mm512_slli_epi16(multiply(_mm512_srli_epi16(pixels, 8), odd), 8));
}

AVX512 static inline void over_lanes(Pixel *target, const Pixel *source, __mmask16 lanes,
                                     Pixel colour)
{
    const __m512i alphas = _mm512_broadcast_i32x4(
        _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
    __m512i above = _mm512_maskz_loadu_epi32(lanes, source);
    if (colour != PIXEL_WHITE)
        above = scale(above, _mm512_set1_epi32((int)(colour & 0x00ff00ff)),
                      _mm512_set1_epi32((int)(colour >> 8 & 0x00ff00ff)));
    __m512i rest = _mm512_xor_si512(_mm512_shuffle_epi8(above, alphas), _mm512_set1_epi16(255));
    __m512i below = scale(_mm512_maskz_loadu_epi32(lanes, target), rest, rest);
    _mm512_mask_storeu_epi32(target, lanes, _mm512_add_epi8(above, below));
}

/* Gives each lane the word of its strip, or zero if it is not among `lanes`. */
AVX512 static inline __m512i spread(const uint32_t *shown, __mmask16 lanes)
{
    __m512i words = _mm512_mask_set1_epi32(_mm512_set1_epi32((int)shown[0]), 0xff00, (int)shown[1]);
    return _mm512_maskz_mov_epi32(lanes, words);
}

AVX512 static inline void over_span(const Strips *strips, int x, Pixel colour)
{
    uint32_t columns = first_columns(strips->target.width - x);
    __m512i left = spread(strips->shown + x / STRIP_WIDTH, (__mmask16)columns);
    __m512i right =
        spread(strips->shown + (x + LANES) / STRIP_WIDTH, (__mmask16)(columns >> LANES));
    Canvas target = strips->target;
    const Pixel *source = strips->source + x;
    ptrdiff_t source_stride = strips->source_stride;
    uint32_t rows = 0;
#pragma GCC unroll 4
    for (int i = 0; i < SPAN; i += STRIP_WIDTH)
        rows |= strips->shown[(x + i) / STRIP_WIDTH] & -(columns >> i & 1);
    for (; rows; rows &= rows - 1) {
        ptrdiff_t y = __builtin_ctz(rows);
        __m512i bit = _mm512_set1_epi32((int)(rows & -rows));
        Pixel *below = target.pixels + y * target.stride + x;
        const Pixel *above = source + y * source_stride;
        over_lanes(below, above, _mm512_test_epi32_mask(left, bit), colour);
        over_lanes(below + LANES, above + LANES, _mm512_test_epi32_mask(right, bit), colour);
    }
}

AVX512 __attribute__((flatten)) void over_strips_avx512(const Strips *strips)
{
    for (int x = 0; x < strips->target.width; x += SPAN)
        if (strips->colour == PIXEL_WHITE)
            over_span(strips, x, PIXEL_WHITE);
        else
            over_span(strips, x, strips->colour);
}

/* The band's rows of a stencil's columns, which straddle two of its words. */
AVX512 static inline __m512i band_of(const uint32_t *words, ptrdiff_t stride, __mmask16 lanes,
                                     __m512i skipped)
{
    return _mm512_shrdv_epi32(_mm512_maskz_loadu_epi32(lanes, words),
                              _mm512_maskz_loadu_epi32(lanes, words + stride), skipped);
}

/* For each of a span's four strips, the bits that are in any of its lanes. */
AVX512 static inline __m128i bits_in_strips(__m512i left, __m512i right)
{
    __m512i any = _mm512_or_si512(_mm512_shuffle_i32x4(left, right, _MM_SHUFFLE(2, 0, 2, 0)),
                                  _mm512_shuffle_i32x4(left, right, _MM_SHUFFLE(3, 1, 3, 1)));
    any = _mm512_or_si512(any, _mm512_shuffle_epi32(any, _MM_PERM_BADC));
    any = _mm512_or_si512(any, _mm512_shuffle_epi32(any, _MM_PERM_CDAB));
    return _mm512_castsi512_si128(_mm512_maskz_compress_epi32(0x1111, any));
}

AVX512 bool over_add_cutout_avx512(uint32_t *cover, const Cutout *cutout, uint32_t *shown)
{
    Rect area = cutout->area;
    const Stencil *stencil = cutout->stencil;
    unsigned top = (unsigned)(cutout->top - area.y + STENCIL_ROWS);
    ptrdiff_t first = top / STENCIL_ROWS * stencil->stride + cutout->left;
    __m512i skipped = _mm512_set1_epi32((int)(top % STENCIL_ROWS));
    __m512i rows = _mm512_set1_epi32((int)bits_of_rows(area));
    __m512i hiding = cutout->is_faded ? _mm512_setzero_si512() : rows;
    __m128i in_any = _mm_setzero_si128();
    for (int x = 0; x < area.width; x += SPAN) {
        uint32_t columns = first_columns(area.width - x);
        __m512i seen[2];
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            int column = x + half * LANES;
            __mmask16 lanes = (__mmask16)(columns >> half * LANES);
            __m512i inked =
                band_of(stencil->inked + first + column, stencil->stride, lanes, skipped);
            __m512i opaque =
                band_of(stencil->opaque + first + column, stencil->stride, lanes, skipped);
            __m512i covered = _mm512_maskz_loadu_epi32(lanes, cover + area.x + column);
            seen[half] = _mm512_andnot_si512(covered, _mm512_and_si512(inked, rows));
            _mm512_mask_storeu_epi32(cover + area.x + column, lanes,
                                     _mm512_or_si512(covered, _mm512_and_si512(opaque, hiding)));
        }
        __m128i strips = _mm_srl_epi32(bits_in_strips(seen[0], seen[1]), _mm_cvtsi32_si128(area.y));
        _mm_storeu_si128((__m128i *)(shown + x / STRIP_WIDTH), strips);
        in_any = _mm_or_si128(in_any, strips);
    }
    return !_mm_testz_si128(in_any, in_any);
}
#endif
