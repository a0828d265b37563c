#include "hotp.h"

#ifdef __x86_64__
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl"))), apply_to = function)
#include "vector_hotp.hpp"
#pragma clang attribute pop

checkem_routines checkem_avx512(void) {
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512vl")) return {};
    // AMD's four vector units need two registers of SHA-1 to keep them busy. Intel's two do not, and lose by the spills.
    checkem_routine sha1 = __builtin_cpu_is("intel") ? ROUTINE<SHA1, 16> : ROUTINE<SHA1, 32>;
    return {sha1, ROUTINE<SHA256, 16>, ROUTINE<SHA512, 8>};
}
#else
checkem_routines checkem_avx512(void) { return {}; }
#endif
