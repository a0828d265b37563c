// HMAC-SHA1 as FIPS 180 writes it, on eight counters at once: one in each lane of an AVX2 register.
#include "hotp.h"

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

typedef uint32_t lanes __attribute__((ext_vector_type(8)));
typedef struct { lanes h[5]; } state;

AVX2 INLINE lanes rotate(lanes x, int by) { return x << by | x >> (32 - by); }

/// Unrolled, so that the compiler folds the padding's constant words into the schedule.
AVX2 INLINE state compress(state from, lanes w[16]) {
    lanes a = from.h[0], b = from.h[1], c = from.h[2], d = from.h[3], e = from.h[4];
    UNROLLED for (int t = 0; t < 80; t++) {
        if (t >= 16) w[t % 16] = rotate(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
        lanes f = t < 20   ? (d ^ (b & (c ^ d))) + 0x5a827999u
                  : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1u
                  : t < 60 ? ((b & c) | (d & (b | c))) + 0x8f1bbcdcu
                           : (b ^ c ^ d) + 0xca62c1d6u;
        lanes next = rotate(a, 5) + f + e + w[t % 16];
        e = d, d = c, c = rotate(b, 30), b = a, a = next;
    }
    return (state){{from.h[0] + a, from.h[1] + b, from.h[2] + c, from.h[3] + d, from.h[4] + e}};
}

AVX2 static state after_key(const uint8_t *key, uint32_t pad) {
    const uint32_t *h = SHA1_START;
    lanes block[16];
    for (int i = 0; i < 16; i++) block[i] = key_word(key, i, pad);
    return compress((state){{h[0], h[1], h[2], h[3], h[4]}}, block);
}

AVX2 static void kernel(const uint8_t *key, uint64_t first, size_t count, uint32_t *values) {
    const state inner = after_key(key, INNER_PAD), outer = after_key(key, OUTER_PAD);
    for (size_t done = 0; done < count; done += 8) {
        lanes counters[16] = {[2] = END_OF_MESSAGE, [15] = length_word(8)};
        UNROLLED for (int lane = 0; lane < 8; lane++) {
            counters[0][lane] = (uint32_t)((first + done + lane) >> 32);
            counters[1][lane] = (uint32_t)(first + done + lane);
        }
        state hash = compress(inner, counters);
        lanes hashes[16] = {[5] = END_OF_MESSAGE, [15] = length_word(20)};
        UNROLLED for (int i = 0; i < 5; i++) hashes[i] = hash.h[i];
        hash = compress(outer, hashes);
        UNROLLED for (int lane = 0; lane < 8; lane++) {
            uint32_t digest[5];
            UNROLLED for (int i = 0; i < 5; i++) digest[i] = hash.h[i][lane];
            values[done + lane] = truncated(digest, 5);
        }
    }
}

checkem_kernel *checkem_sha1_avx2(void) { return __builtin_cpu_supports("avx2") ? kernel : NULL; }
#else
checkem_kernel *checkem_sha1_avx2(void) { return NULL; }
#endif
