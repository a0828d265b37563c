#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Every kernel has this shape. `key` is the HMAC key padded to one 64-byte block. It writes the 31-bit
/// HOTP values of `count` counters from `first` on, and may write up to 15 values more.
typedef void checkem_kernel(const uint8_t *_Nonnull key, uint64_t first, size_t count,
                            uint32_t *_Nonnull values);

/// Each returns NULL on a processor that cannot run its kernel.
checkem_kernel *_Nullable checkem_sha1_ni(void);
checkem_kernel *_Nullable checkem_sha256_ni(void);
checkem_kernel *_Nullable checkem_sha1_avx2(void);
