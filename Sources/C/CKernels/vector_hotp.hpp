// HOTP over any hash of hashes.hpp, with one counter in each of WIDTH lanes.
#pragma once
#include "hashes.hpp"

namespace {

template <class Hash, int WIDTH> struct VectorHOTP {
    using Word = typename Hash::Word;
    using Lanes = Vector<Word, WIDTH>;
    static constexpr int BYTES = sizeof(Word), BITS = 8 * BYTES, WORDS = Hash::WORDS;

    /// The states after the inner and the outer key block, which one compression finds in two lanes.
    static void after_key(const uint8_t *key, Lanes inner[WORDS], Lanes outer[WORDS]) {
        using Pair = Vector<Word, 2>;
        const Pair pads = {Word(0x3636363636363636), Word(0x5c5c5c5c5c5c5c5c)};
        Pair state[WORDS], block[16];
        for (int i = 0; i < 16; i++) {
            Word word = 0;
            for (int byte = 0; byte < BYTES; byte++) word = word << 8 | *key++;
            block[i] = word ^ pads;
        }
        for (int i = 0; i < WORDS; i++) state[i] = Hash::START[i];
        Hash::compress(state, block, state);
        for (int i = 0; i < WORDS; i++) inner[i] = state[i][0], outer[i] = state[i][1];
    }

    /// Ends a message of `words` that follows the key block.
    INLINE void pad(Lanes block[16], int words) {
        block[words] = Word(1) << (BITS - 1);
        UNROLLED for (int i = words + 1; i < 15; i++) block[i] = 0;
        block[15] = (16 + words) * BITS;
    }

    /// RFC 4226's dynamic truncation. Each lane picks the word in which its four bytes begin, and the next.
    INLINE Vector<uint32_t, WIDTH> truncate(const Lanes digest[WORDS]) {
        Lanes offset = digest[WORDS - 1] & 15, high = digest[0], low = digest[1];
        UNROLLED for (int i = 1; i < 16 / BYTES; i++) {
            high = offset >= i * BYTES ? digest[i] : high;
            low = offset >= i * BYTES ? digest[i + 1] : low;
        }
        // Two shifts of `low`, because one by a whole word is undefined.
        Lanes skipped = offset % BYTES * 8, joined = high << skipped | low >> 1 >> (BITS - 1 - skipped);
        return __builtin_convertvector(joined >> (BITS - 32), Vector<uint32_t, WIDTH>) & 0x7fffffff;
    }

    static void fill(const uint8_t *key, uint64_t first, size_t count, uint32_t *values) {
        Lanes inner[WORDS], outer[WORDS], lane_numbers;
        after_key(key, inner, outer);
        for (int lane = 0; lane < WIDTH; lane++) lane_numbers[lane] = lane;
        for (size_t done = 0; done < count; done += WIDTH) {
            Lanes block[16], digest[WORDS];
            uint64_t counter = first + done;
            if constexpr (BITS == 64) {
                block[0] = counter + lane_numbers;
            } else {
                Lanes high = Word(counter >> 32), low = Word(counter) + lane_numbers;
                block[0] = low < lane_numbers ? high + 1 : high;
                block[1] = low;
            }
            pad(block, 64 / BITS);
            Hash::compress(inner, block, digest);

            UNROLLED for (int i = 0; i < WORDS; i++) block[i] = digest[i];
            pad(block, WORDS);
            Hash::compress(outer, block, digest);

            Vector<uint32_t, WIDTH> truncated = truncate(digest);
            __builtin_memcpy(values + done, &truncated, sizeof truncated);
        }
    }
};

template <class Hash, int WIDTH> constexpr checkem_routine ROUTINE = {VectorHOTP<Hash, WIDTH>::fill, WIDTH};

}
