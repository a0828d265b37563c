#pragma once
#include <X11/Xutil.h>

// Xlib has these as macros only.
static inline unsigned long checkem_x_pixel(XImage *image, int x, int y) { return XGetPixel(image, x, y); }
static inline void checkem_x_destroy(XImage *image) { XDestroyImage(image); }
