#include "CZXing.h"

// Version 1 warns unless it is told which kind of text to use.
#define ZX_USE_UTF8
#include <ZXing/ReadBarcode.h>

#if __has_include(<ZXing/ReaderOptions.h>)
using Options = ZXing::ReaderOptions;
#else
using Options = ZXing::DecodeHints;
#endif

bool czxing_read(const uint8_t *pixels, int width, int height, CZXingVisitor visit, void *context) {
    try {
        Options options;
        options.setFormats(ZXing::BarcodeFormat::QRCode);
        const ZXing::ImageView picture(pixels, width, height, ZXing::ImageFormat::Lum);
        for (const auto &code : ZXing::ReadBarcodes(picture, options)) {
            visit(code.bytes().data(), code.bytes().size(), context);
        }
        return true;
    } catch (const std::exception &) {
        return false;
    }
}
