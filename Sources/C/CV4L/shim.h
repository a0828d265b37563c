#pragma once
#include <libv4l2.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>

// Variadics and macros, which Swift cannot import.

static const uint32_t checkem_rgb_format = V4L2_PIX_FMT_RGB24;

/// What this node can do, which is less than its whole device can. 0 if it is no video node.
static inline uint32_t checkem_node_capabilities(int node) {
    struct v4l2_capability answer = {0};
    if (ioctl(node, VIDIOC_QUERYCAP, &answer) != 0) return 0;
    return answer.capabilities & V4L2_CAP_DEVICE_CAPS ? answer.device_caps : answer.capabilities;
}

/// One of the driver's own formats, and not of those that libv4l converts to. 0 after the last.
static inline uint32_t checkem_native_format(int node, uint32_t index) {
    struct v4l2_fmtdesc answer = {.index = index, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    return ioctl(node, VIDIOC_ENUM_FMT, &answer) == 0 ? answer.pixelformat : 0;
}

/// Asks for a format, and overwrites it with the nearest one that libv4l can give.
static inline int checkem_set_format(int node, struct v4l2_pix_format *wanted) {
    struct v4l2_format format = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .fmt.pix = *wanted};
    int result = v4l2_ioctl(node, VIDIOC_S_FMT, &format);
    *wanted = format.fmt.pix;
    return result;
}
