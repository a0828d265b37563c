#pragma once
// zxing-cpp behind C: Debian 12's has no C interface, and an exception must not reach Swift.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The bytes are valid only during the visit.
typedef void (*CZXingVisitor)(const uint8_t *bytes, size_t count, void *context);

/// Visits each QR code in a picture of grey pixels. False if the library failed.
bool czxing_read(const uint8_t *pixels, int width, int height, CZXingVisitor visit, void *context);

#ifdef __cplusplus
}
#endif
