// HMAC-SHA256 on the SHA extensions, with independent counters interleaved as in sha1_ni.c.
#include "hotp.h"

#ifdef __x86_64__
enum { STREAMS = 4 };

static const uint32_t ROUND_CONSTANTS[64] __attribute__((aligned(16))) = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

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
            __m128i sums = _mm_add_epi32(*words, ((const __m128i *)ROUND_CONSTANTS)[group]);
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

checkem_kernel *checkem_sha256_ni(void) { return has_sha_extensions() ? kernel : NULL; }
#else
checkem_kernel *checkem_sha256_ni(void) { return NULL; }
#endif
