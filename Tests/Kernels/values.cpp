// Prints what a kernel computes, for check.py. The key block comes on standard input.
//
//   values KERNEL sha1|sha256|sha512 FIRST COUNT
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "vector_hotp.hpp"

enum { MISUSE = 2, CANNOT_RUN = 77 };

template <int WIDTH> constexpr checkem_routines LANES = {ROUTINE<SHA1, WIDTH>, ROUTINE<SHA256, WIDTH>, ROUTINE<SHA512, WIDTH>};

static checkem_routines named(const char *name) {
    if (!strcmp(name, "avx512")) return checkem_avx512();
    if (!strcmp(name, "sha-ni")) return {checkem_sha1_ni(), checkem_sha256_ni(), {}};
    if (!strcmp(name, "avx2")) return checkem_avx2();
    if (!strcmp(name, "portable")) return checkem_portable();
#ifdef EVERY_WIDTH
    // Without a kernel's instructions the compiler splits wide vectors, so these run on any processor.
    if (!strcmp(name, "2-lanes")) return LANES<2>;
    if (!strcmp(name, "4-lanes")) return LANES<4>;
    if (!strcmp(name, "8-lanes")) return LANES<8>;
    if (!strcmp(name, "16-lanes")) return LANES<16>;
    if (!strcmp(name, "32-lanes")) return LANES<32>;
#endif
    exit(MISUSE);
}

int main(int argc, char **argv) {
    if (argc != 5) return MISUSE;
    checkem_routines all = named(argv[1]);
    checkem_routine routine = !strcmp(argv[2], "sha1") ? all.sha1 : !strcmp(argv[2], "sha256") ? all.sha256 : all.sha512;
    if (!routine.fill) return CANNOT_RUN;

    // Neither buffer has a byte to spare, so that the sanitizer sees an overrun.
    size_t key_length = strcmp(argv[2], "sha512") ? 64 : 128, count = strtoull(argv[4], NULL, 10);
    size_t room = (count + routine.width - 1) / routine.width * routine.width;
    uint8_t *key = (uint8_t *)malloc(key_length);
    uint32_t *values = (uint32_t *)malloc(room * sizeof *values);
    if (!key || !values || fread(key, 1, key_length, stdin) != key_length) exit(MISUSE);
    routine.fill(key, strtoull(argv[3], NULL, 10), count, values);
    for (size_t i = 0; i < count; i++) printf("%u\n", values[i]);
    free(key);
    free(values);
}
