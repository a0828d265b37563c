#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One kernel's code for one hash.
typedef struct {
    /// Writes the 31-bit HOTP values of `count` counters from `first` on. `key` is the HMAC key, padded to one
    /// block of the hash. NULL on a processor that cannot run it.
    void (*_Nullable fill)(const uint8_t *_Nonnull key, uint64_t first, size_t count, uint32_t *_Nonnull values);
    /// How many counters it takes at once. `count` is rounded up to a multiple, and `values` must have the room.
    size_t width;
} checkem_routine;

typedef struct {
    checkem_routine sha1, sha256, sha512;
} checkem_routines;

checkem_routines checkem_avx512(void);
checkem_routines checkem_avx2(void);
checkem_routines checkem_portable(void);
checkem_routine checkem_sha1_ni(void);
checkem_routine checkem_sha256_ni(void);

#ifdef __cplusplus
}
#endif
