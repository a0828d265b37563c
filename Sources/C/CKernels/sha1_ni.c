// HMAC-SHA1 on the SHA extensions. Each instruction waits for the one before it, so independent
// counters are interleaved to keep the unit busy.
#include "hotp.h"

#ifdef __x86_64__
enum { STREAMS = 5 };  // With more, the registers spill.

/// As the instructions want it: the first word in the highest lane.
typedef struct { __m128i abcd, e; } state;

SHA_NI INLINE __m128i four_rounds(__m128i abcd, __m128i e_and_words, int group) {
    switch (group / 5) {
    case 0: return _mm_sha1rnds4_epu32(abcd, e_and_words, 0);
    case 1: return _mm_sha1rnds4_epu32(abcd, e_and_words, 1);
    case 2: return _mm_sha1rnds4_epu32(abcd, e_and_words, 2);
    default: return _mm_sha1rnds4_epu32(abcd, e_and_words, 3);
    }
}

/// Compresses one block for each stream, from the same state.
SHA_NI INLINE void compress(state from, __m128i block[STREAMS][4], state to[STREAMS]) {
    __m128i abcd[STREAMS], previous[STREAMS];
    UNROLLED for (int group = 0; group < 20; group++) {
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            __m128i *w = block[s], *words = &w[group % 4];
            if (group >= 4) {
                __m128i mixed = _mm_sha1msg1_epu32(*words, w[(group + 1) % 4]) ^ w[(group + 2) % 4];
                *words = _mm_sha1msg2_epu32(mixed, w[(group + 3) % 4]);
            }
            __m128i e = group ? _mm_sha1nexte_epu32(previous[s], *words) : _mm_add_epi32(from.e, *words);
            previous[s] = group ? abcd[s] : from.abcd;
            abcd[s] = four_rounds(previous[s], e, group);
        }
    }
    UNROLLED for (int s = 0; s < STREAMS; s++)
        to[s] = (state){_mm_add_epi32(abcd[s], from.abcd), _mm_sha1nexte_epu32(previous[s], from.e)};
}

SHA_NI static state after_key(const uint8_t *key, uint32_t pad) {
    const uint32_t *h = SHA1_START;
    __m128i block[STREAMS][4];
    for (int s = 0; s < STREAMS; s++)
        for (int i = 0; i < 16; i += 4)
            block[s][i / 4] = _mm_set_epi32(key_word(key, i, pad), key_word(key, i + 1, pad),
                                            key_word(key, i + 2, pad), key_word(key, i + 3, pad));
    state result[STREAMS];
    compress((state){_mm_set_epi32(h[0], h[1], h[2], h[3]), _mm_set_epi32(h[4], 0, 0, 0)}, block, result);
    return result[0];
}

SHA_NI static void kernel(const uint8_t *key, uint64_t first, size_t count, uint32_t *values) {
    const state inner = after_key(key, INNER_PAD), outer = after_key(key, OUTER_PAD);
    for (size_t done = 0; done < count; done += STREAMS) {
        __m128i block[STREAMS][4];
        state hash[STREAMS];
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            uint64_t counter = first + done + s;
            block[s][0] = _mm_set_epi32(counter >> 32, counter, END_OF_MESSAGE, 0);
            block[s][1] = block[s][2] = _mm_setzero_si128();
            block[s][3] = _mm_set_epi32(0, 0, 0, length_word(8));
        }
        compress(inner, block, hash);
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            block[s][0] = hash[s].abcd;
            block[s][1] = hash[s].e | _mm_set_epi32(0, END_OF_MESSAGE, 0, 0);
            block[s][2] = _mm_setzero_si128();
            block[s][3] = _mm_set_epi32(0, 0, 0, length_word(20));
        }
        compress(outer, block, hash);
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            uint32_t digest[5];
            _mm_storeu_si128((__m128i *)digest, _mm_shuffle_epi32(hash[s].abcd, _MM_SHUFFLE(0, 1, 2, 3)));
            digest[4] = _mm_extract_epi32(hash[s].e, 3);
            values[done + s] = truncated(digest, 5);
        }
    }
}

checkem_routine checkem_sha1_ni(void) { return (checkem_routine){has_sha_extensions() ? kernel : NULL, STREAMS}; }
#else
checkem_routine checkem_sha1_ni(void) { return (checkem_routine){0}; }
#endif
