#pragma once
#include <gcrypt.h>

/// The start-up that libgcrypt's manual asks for; `gcry_control` is variadic.
static inline void checkem_gcrypt_start(void) {
    gcry_control(GCRYCTL_SET_PREFERRED_RNG_TYPE, GCRY_RNG_TYPE_SYSTEM);
    gcry_check_version(NULL);
    // Locking the pool is best effort: a low RLIMIT_MEMLOCK must not print into a user's pipeline.
    gcry_control(GCRYCTL_DISABLE_SECMEM_WARN);
    gcry_control(GCRYCTL_INIT_SECMEM, 32768, 0);
    gcry_control(GCRYCTL_INITIALIZATION_FINISHED, 0);
}
