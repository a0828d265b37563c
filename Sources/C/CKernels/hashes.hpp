// The compression functions of FIPS 180-4, over vectors that have one message in each lane. The rounds are
// unrolled, so that the compiler folds the padding's constant words into the schedule. The working state is in
// named variables, because an array spills to memory.
#pragma once
#include "hotp.h"

// Each kernel compiles these for its own instructions, so the linker must not merge the copies.
namespace {

template <class Word, int WIDTH> using Vector = Word __attribute__((ext_vector_type(WIDTH)));

template <class Lanes> INLINE Lanes rotate_right(Lanes x, int by) { return x >> by | x << (int(8 * sizeof x[0]) - by); }
template <class Lanes> INLINE Lanes rotate_left(Lanes x, int by) { return x << by | x >> (int(8 * sizeof x[0]) - by); }
template <class Lanes> INLINE Lanes choose(Lanes x, Lanes y, Lanes z) { return z ^ (x & (y ^ z)); }
template <class Lanes> INLINE Lanes majority(Lanes x, Lanes y, Lanes z) { return y ^ ((x ^ y) & (y ^ z)); }

struct SHA1 {
    using Word = uint32_t;
    static constexpr int WORDS = 5;
    static constexpr const Word *START = SHA1_START;

    template <class Lanes> INLINE void compress(const Lanes from[WORDS], Lanes w[16], Lanes to[WORDS]) {
        Lanes a = from[0], b = from[1], c = from[2], d = from[3], e = from[4];
        UNROLLED for (int t = 0; t < 80; t++) {
            if (t >= 16) w[t % 16] = rotate_left(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
            Lanes f = t < 20 ? choose(b, c, d) : t / 20 == 2 ? majority(b, c, d) : b ^ c ^ d;
            Lanes next = w[t % 16] + SHA1_CONSTANTS[t / 20] + e + f + rotate_left(a, 5);
            e = d, d = c, c = rotate_left(b, 30), b = a, a = next;
        }
        to[0] = from[0] + a, to[1] = from[1] + b, to[2] = from[2] + c, to[3] = from[3] + d, to[4] = from[4] + e;
    }
};

/// SHA-256 and SHA-512 differ only in their words, constants and rotations.
template <class Hash> struct SHA2 {
    static constexpr int WORDS = 8;

    template <class Lanes> INLINE Lanes big_sigma(Lanes x, const int by[3]) {
        return rotate_right(x, by[0]) ^ rotate_right(x, by[1]) ^ rotate_right(x, by[2]);
    }

    template <class Lanes> INLINE Lanes small_sigma(Lanes x, const int by[3]) {
        return rotate_right(x, by[0]) ^ rotate_right(x, by[1]) ^ x >> by[2];
    }

    template <class Lanes> INLINE void compress(const Lanes from[WORDS], Lanes w[16], Lanes to[WORDS]) {
        Lanes a = from[0], b = from[1], c = from[2], d = from[3], e = from[4], f = from[5], g = from[6], h = from[7];
        UNROLLED for (int t = 0; t < Hash::ROUNDS; t++) {
            if (t >= 16)
                w[t % 16] += small_sigma(w[(t - 15) % 16], Hash::SMALL_SIGMA[0]) + w[(t - 7) % 16] +
                             small_sigma(w[(t - 2) % 16], Hash::SMALL_SIGMA[1]);
            Lanes t1 = w[t % 16] + Hash::CONSTANTS[t] + h + choose(e, f, g) + big_sigma(e, Hash::BIG_SIGMA[1]);
            Lanes t2 = big_sigma(a, Hash::BIG_SIGMA[0]) + majority(a, b, c);
            h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
        }
        to[0] = from[0] + a, to[1] = from[1] + b, to[2] = from[2] + c, to[3] = from[3] + d;
        to[4] = from[4] + e, to[5] = from[5] + f, to[6] = from[6] + g, to[7] = from[7] + h;
    }
};

struct SHA256 : SHA2<SHA256> {
    using Word = uint32_t;
    static constexpr int ROUNDS = 64;
    static constexpr const Word *START = SHA256_START, *CONSTANTS = SHA256_CONSTANTS;
    static constexpr int BIG_SIGMA[2][3] = {{2, 13, 22}, {6, 11, 25}};
    static constexpr int SMALL_SIGMA[2][3] = {{7, 18, 3}, {17, 19, 10}};
};

struct SHA512 : SHA2<SHA512> {
    using Word = uint64_t;
    static constexpr int ROUNDS = 80;
    static constexpr const Word *START = SHA512_START, *CONSTANTS = SHA512_CONSTANTS;
    static constexpr int BIG_SIGMA[2][3] = {{28, 34, 39}, {14, 18, 41}};
    static constexpr int SMALL_SIGMA[2][3] = {{1, 8, 7}, {19, 61, 6}};
};

}
