#include "hotp.h"

#ifdef __x86_64__
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl"))), apply_to = function)
#include "vector_hotp.hpp"
#pragma clang attribute pop

checkem_routines checkem_avx512(void) {
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512vl")) return {};
    // A round of SHA-1 is too short to keep every unit busy, so it runs two registers wide.
    return {ROUTINE<SHA1, 32>, ROUTINE<SHA256, 16>, ROUTINE<SHA512, 8>};
}
#else
checkem_routines checkem_avx512(void) { return {}; }
#endif
