// The vectors that every processor of the architecture has: NEON on arm64, and SSE2 on x86-64.
#include "vector_hotp.hpp"

checkem_routines checkem_portable(void) { return {ROUTINE<SHA1, 4>, ROUTINE<SHA256, 4>, ROUTINE<SHA512, 2>}; }
