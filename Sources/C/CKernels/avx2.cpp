#include "hotp.h"

#ifdef __x86_64__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#include "vector_hotp.hpp"
#pragma clang attribute pop

checkem_routines checkem_avx2(void) {
    if (!__builtin_cpu_supports("avx2")) return {};
    return {ROUTINE<SHA1, 8>, ROUTINE<SHA256, 8>, ROUTINE<SHA512, 4>};
}
#else
checkem_routines checkem_avx2(void) { return {}; }
#endif
