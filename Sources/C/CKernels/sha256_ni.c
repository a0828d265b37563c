// HMAC-SHA256 on the SHA extensions, with independent counters interleaved as in sha1_ni.c.
#include "hotp.h"

#ifdef __x86_64__
enum { STREAMS = 4 };

/// As the instructions want it, from the highest lane down. Message words go from the lowest lane up.
typedef struct { __m128i abef, cdgh; } state;

/// Compresses one block for each stream, from the same state.
SHA_NI INLINE void compress(state from, __m128i block[STREAMS][4], state to[STREAMS]) {
    UNROLLED for (int s = 0; s < STREAMS; s++) to[s] = from;
    UNROLLED for (int group = 0; group < 16; group++) {
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            __m128i *w = block[s], *words = &w[group % 4];
            if (group >= 4) {
                __m128i seven_back = _mm_alignr_epi8(w[(group + 3) % 4], w[(group + 2) % 4], 4);
                __m128i mixed = _mm_add_epi32(_mm_sha256msg1_epu32(*words, w[(group + 1) % 4]), seven_back);
                *words = _mm_sha256msg2_epu32(mixed, w[(group + 3) % 4]);
            }
            __m128i sums = _mm_add_epi32(*words, ((const __m128i *)SHA256_CONSTANTS)[group]);
            to[s].cdgh = _mm_sha256rnds2_epu32(to[s].cdgh, to[s].abef, sums);
            to[s].abef = _mm_sha256rnds2_epu32(to[s].abef, to[s].cdgh, _mm_unpackhi_epi64(sums, sums));
        }
    }
    UNROLLED for (int s = 0; s < STREAMS; s++)
        to[s] = (state){_mm_add_epi32(to[s].abef, from.abef), _mm_add_epi32(to[s].cdgh, from.cdgh)};
}

/// Puts a state's words in message order.
SHA_NI INLINE void as_words(state hash, __m128i words[2]) {
    words[0] = _mm_shuffle_epi32(_mm_unpackhi_epi64(hash.cdgh, hash.abef), _MM_SHUFFLE(0, 1, 2, 3));
    words[1] = _mm_shuffle_epi32(_mm_unpacklo_epi64(hash.cdgh, hash.abef), _MM_SHUFFLE(0, 1, 2, 3));
}

SHA_NI static state after_key(const uint8_t *key, uint32_t pad) {
    __m128i block[STREAMS][4];
    for (int s = 0; s < STREAMS; s++)
        for (int i = 0; i < 16; i += 4)
            block[s][i / 4] = _mm_setr_epi32(key_word(key, i, pad), key_word(key, i + 1, pad),
                                             key_word(key, i + 2, pad), key_word(key, i + 3, pad));
    state result[STREAMS], start = {_mm_set_epi32(0x6a09e667, 0xbb67ae85, 0x510e527f, 0x9b05688c),
                                    _mm_set_epi32(0x3c6ef372, 0xa54ff53a, 0x1f83d9ab, 0x5be0cd19)};
    compress(start, block, result);
    return result[0];
}

SHA_NI static void kernel(const uint8_t *key, uint64_t first, size_t count, uint32_t *values) {
    const state inner = after_key(key, INNER_PAD), outer = after_key(key, OUTER_PAD);
    for (size_t done = 0; done < count; done += STREAMS) {
        __m128i block[STREAMS][4];
        state hash[STREAMS];
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            uint64_t counter = first + done + s;
            block[s][0] = _mm_setr_epi32(counter >> 32, counter, END_OF_MESSAGE, 0);
            block[s][1] = block[s][2] = _mm_setzero_si128();
            block[s][3] = _mm_setr_epi32(0, 0, 0, length_word(8));
        }
        compress(inner, block, hash);
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            as_words(hash[s], block[s]);
            block[s][2] = _mm_setr_epi32(END_OF_MESSAGE, 0, 0, 0);
            block[s][3] = _mm_setr_epi32(0, 0, 0, length_word(32));
        }
        compress(outer, block, hash);
        UNROLLED for (int s = 0; s < STREAMS; s++) {
            union { __m128i vectors[2]; uint32_t words[8]; } digest;
            as_words(hash[s], digest.vectors);
            values[done + s] = truncated(digest.words, 8);
        }
    }
}

checkem_routine checkem_sha256_ni(void) { return (checkem_routine){has_sha_extensions() ? kernel : NULL, STREAMS}; }
#else
checkem_routine checkem_sha256_ni(void) { return (checkem_routine){0}; }
#endif
