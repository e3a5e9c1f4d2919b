/* One loop, compiled twice: for any processor, and for those that have AVX2. Write it as an inline
 * function, wrap that in a function marked FOR_AVX2, and call the wrapper if simd_has_avx2(). */
#pragma once

#include <stdbool.h>

#if defined(__x86_64__) && !defined(WITHOUT_SIMD)
#define WITH_X86
#include <immintrin.h>

#define FOR_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt"), flatten))

static inline bool simd_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

/* Unlike assembly, the intrinsic tells the compiler which registers it changes. */
FOR_AVX2 static inline void simd_clear_upper_halves(void)
{
    _mm256_zeroupper();
}

/* ISA-L returns with the upper halves of the vector registers in use. Until they are cleared, plain
 * SSE code, which includes all floating-point arithmetic, can take twice as long. */
static inline void simd_clear_after_isal(void)
{
    if (simd_has_avx2())
        simd_clear_upper_halves();
}
#else
#define FOR_AVX2

static inline bool simd_has_avx2(void)
{
    return false;
}

static inline void simd_clear_after_isal(void)
{
}
#endif
