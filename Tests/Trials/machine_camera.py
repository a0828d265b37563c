"""checkem add --camera, with the kernel's virtual cameras."""

import os
import subprocess

from frames import feed, frame, load_driver
from machine import MachineTrial
from trial import Account, attempt, issuers, run, succeeds, wait

FORMATS = [
    ("YUYV", 1280, 720),
    ("YUYV", 640, 480),
    ("MJPG", 1280, 720),
    ("MJPG", 1920, 1080),
    ("JPEG", 640, 480),
    ("NV12", 1280, 720),
    ("YU12", 640, 480),
    ("UYVY", 640, 480),
    ("GREY", 640, 360),
    ("RGB3", 640, 480),
]


class Camera(MachineTrial):
    def show(self, number, text, *layout):
        feed(self, number, *layout, [frame(text, *layout)])

    def start_watching(self):
        """Returns once a frame has been read."""
        log = self.scratch_file()
        scan = self.start(f"checkem add --camera 2>{log}")
        wait("it watches", lambda: "Show the QR code" in log.read_text() or scan.poll() is not None)
        self.assertIsNone(scan.poll(), log.read_text())
        return scan, log

    def test_each_usual_format(self):
        for layout in FORMATS:
            with self.subTest(layout):
                self.setUp()
                load_driver(self, "v4l2loopback", "max_buffers=4")
                self.show(0, Account.new(layout[0]).uri, *layout)
                self.assertIn(f"Added {layout[0]}", run("checkem add --camera"))
            self.doCleanups()

    def test_broken_frames_are_passed_over(self):
        load_driver(self, "v4l2loopback", "max_buffers=4")
        good = frame(Account.new("Patient").uri, "MJPG", 640, 480)
        feed(self, 0, "MJPG", 640, 480, [os.urandom(len(good)), good[:200], bytes(len(good))] * 6 + [good] * 4)
        run("checkem add --camera")
        self.assertEqual(issuers(), ["Patient"])

    def test_the_colour_camera_is_chosen_among_other_nodes(self):
        # Metadata in video0, nothing in video1, and infrared in video2.
        load_driver(self, "vivid", "node_types=0x20000 meta_cap_nr=0")
        load_driver(self, "v4l2loopback", "video_nr=1,2,10 max_buffers=4")
        self.show(2, Account.new("Infrared").uri, "GREY", 640, 360)
        self.show(10, Account.new("Colour").uri, "YUYV", 640, 480)
        run("checkem add --camera")
        self.assertEqual(issuers(), ["Colour"])
        self.assertIn("/dev/video0 is not a camera", attempt("checkem add --camera --device /dev/video0").stderr)

    def test_no_camera_and_an_unknown_format_say_so(self):
        self.assertIn("there is no camera", attempt("checkem add --camera").stderr)
        load_driver(self, "v4l2loopback")
        feed(self, 0, "H264", 640, 480, [bytes(1000)])
        self.assertIn("has no format that can be read", attempt("checkem add --camera").stderr)

    def test_a_camera_that_is_busy_and_one_that_goes_away(self):
        load_driver(self, "vivid", "node_types=0x1 num_inputs=1 input_types=0")
        scan, log = self.start_watching()
        self.assertIn("another program is using", attempt("checkem add --camera").stderr)
        run("v4l2-ctl --set-ctrl disconnect=1")
        self.assertEqual(scan.wait(60), 1)
        self.assertIn("was disconnected", log.read_text())

    def test_a_camera_with_several_planes(self):
        load_driver(self, "vivid", "node_types=0x1 multiplanar=2 num_inputs=1 input_types=0")
        self.start_watching()

    def test_the_window_shows_what_the_camera_sees(self):
        load_driver(self, "v4l2loopback", "max_buffers=4")
        self.show(0, "https://example.org", "YUYV", 640, 480)
        environment = os.environ | {"GSK_RENDERER": "cairo", "GTK_A11Y": "none"}
        self.start("checkem-gtk", env=environment, stderr=subprocess.DEVNULL)
        wait("the window is up", lambda: succeeds("xdotool search --onlyvisible --name 'Check .em' windowfocus"), 120)
        # The window is there before it takes clicks, so the menu may need several tries.
        choose_camera = "xdotool key Escape mousemove 28 28 sleep 1 click 1 sleep 3 key c sleep 5"
        wait("the camera is opened", lambda: succeeds(f"{choose_camera} && pgrep -x checkem-qr"), 180)
        preview = "xwd -name 'Scan with the Camera' -silent | xwdtopnm -quiet | pnmtopng -quiet"
        read_preview = f"{preview} | checkem add --image -"
        wait("the preview shows the code", lambda: "web link" in attempt(read_preview).stderr, 180)
        run("xdotool search --onlyvisible --name Camera windowfocus --sync key Escape")
        wait("the camera is let go", lambda: not succeeds("pgrep -x checkem-qr"))
