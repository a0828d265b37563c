// What the kernels share. HMAC hashes the padded key and then the message, twice over. The two key
// blocks are the same for every counter, so their states are computed once and a code costs two
// compressions. All words are host integers: nothing is byte-swapped after the key is loaded.
#pragma once
#include "CKernels.h"
#include "constants.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")

enum { INNER_PAD = 0x36363636, OUTER_PAD = 0x5c5c5c5c };
static const uint32_t END_OF_MESSAGE = 0x80000000;

/// The length word of a message of `bytes` that follows the key block.
INLINE uint32_t length_word(uint32_t bytes) { return (64 + bytes) * 8; }

INLINE uint32_t key_word(const uint8_t *key, int index, uint32_t pad) {
    const uint8_t *at = key + 4 * index;
    return ((uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3]) ^ pad;
}

/// RFC 4226's dynamic truncation.
INLINE uint32_t truncated(const uint32_t *digest, int words) {
    uint32_t offset = digest[words - 1] & 15;
    uint64_t pair = (uint64_t)digest[offset / 4] << 32 | digest[offset / 4 + 1];
    return (uint32_t)(pair >> (32 - 8 * (offset % 4))) & 0x7fffffff;
}

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>

// No AVX here: on some Intel processors, mixing it with the SHA instructions is ten times slower.
#define SHA_NI __attribute__((target("sha,sse4.1")))

INLINE bool has_sha_extensions(void) {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_SHA) && __builtin_cpu_supports("sse4.1");
}
#endif
