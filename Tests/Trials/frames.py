"""QR codes as a camera's frames, and cameras that show them."""

import fcntl
import os
import struct
import subprocess
import threading
from pathlib import Path

from trial import run

VIDIOC_S_FMT = 0xC0D05605
VIDEO_OUTPUT = 2
DARK = b"\x20"
LIGHT = b"\xe0"
NO_COLOUR = b"\x80"
# For packed formats: the bytes of a pixel, and those of them that hold its brightness.
PACKING = {"GREY": (1, [0]), "YUYV": (2, [0]), "UYVY": (2, [1]), "RGB3": (3, [0, 1, 2])}


def grey(text, width, height):
    drawn = subprocess.run(["qrencode", "-tASCII", text], check=True, capture_output=True, text=True).stdout
    rows = [row[::2] for row in drawn.splitlines()]
    scale = min(width, height) * 3 // 4 // len(rows)
    lines = [b"".join((DARK if module == "#" else LIGHT) * scale for module in row) for row in rows]
    top = LIGHT * width * (height // 8)
    return (top + b"".join(line.center(width, LIGHT) * scale for line in lines)).ljust(width * height, LIGHT)


def packed(pixels, fourcc):
    size, places = PACKING[fourcc]
    data = bytearray(NO_COLOUR * len(pixels) * size)
    for place in places:
        data[place::size] = pixels
    return bytes(data)


def frame(text, fourcc, width, height):
    pixels = grey(text, width, height)
    if fourcc in ("MJPG", "JPEG"):
        picture = f"P6 {width} {height} 255\n".encode() + packed(pixels, "RGB3")
        return subprocess.run(["pnmtojpeg", "-sample=2x1"], input=picture, check=True, capture_output=True).stdout
    if fourcc in ("NV12", "YU12"):
        return pixels + NO_COLOUR * (len(pixels) // 2)
    return packed(pixels, fourcc)


def load_driver(trial, name, options=""):
    run(f"sudo modprobe {name} {options} && sudo udevadm settle")
    trial.addCleanup(run, f"sudo modprobe --remove --wait=10000 {name}")


def feed(trial, number, fourcc, width, height, frames):
    """Makes a node of v4l2loopback a camera of this one format, which shows `frames` in a loop."""
    node = os.open(Path(f"/dev/video{number}"), os.O_RDWR)
    trial.addCleanup(os.close, node)
    layout = struct.pack("I4xII4sIII", VIDEO_OUTPUT, width, height, fourcc.encode(), 1, 0, max(map(len, frames)))
    fcntl.ioctl(node, VIDIOC_S_FMT, bytearray(layout.ljust(208, b"\0")))
    os.write(node, frames[0])
    stop = threading.Event()

    def loop():
        count = 0
        while not stop.wait(0.3):
            os.write(node, frames[count % len(frames)])
            count += 1

    thread = threading.Thread(target=loop)
    thread.start()
    trial.addCleanup(thread.join)
    trial.addCleanup(stop.set)
