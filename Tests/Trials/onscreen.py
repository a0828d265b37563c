"""Finds what our windows show by its accessible name, and clicks it with the desktop's own pointer."""

import os
import sys
import time
from pathlib import Path

from trial import run
from wayland import DESKTOP, WORK_AREA_MIDDLE, shoot

sys.path.append(str(Path(__file__).parents[2] / "scripts/window"))
import driver  # noqa: E402


class Screen:
    def __init__(self, trial, look):
        self.look = look
        self.shots = 0
        self.environment = os.environ | {
            "GTK_A11Y": "atspi",
            "AT_SPI_BUS_ADDRESS": f"unix:path={os.environ['XDG_RUNTIME_DIR']}/bus",
        }
        if DESKTOP == "gnome":
            run("gsettings set org.gnome.mutter center-new-windows true")
        trial.start("/usr/libexec/at-spi2-registryd &>/dev/null", env=self.environment)
        driver.wait("the accessibility registry", lambda: driver.children(driver.REGISTRY) is not None)

    def see(self, name, picture=None):
        thing = driver.wait(name, lambda: driver.find(name))
        # The pause is for the window to take the focus, and for the picture, which a person looks at.
        time.sleep(1)
        if picture:
            self.shots += 1
            shoot(f"{self.look}-{self.shots:02}-{picture}")
        return thing

    def click(self, name):
        """Wayland tells no window where it is, but each of ours is in the middle."""
        self.see(name)
        left, top, width, height = driver.find(name).box
        frame_x, frame_y, window_width, window_height = next(driver.on_screen()).box
        x = WORK_AREA_MIDDLE[0] - window_width // 2 - frame_x + left + min(width // 2 + 16, width - 6)
        y = WORK_AREA_MIDDLE[1] - window_height // 2 - frame_y + top + min(height // 2 + 16, height - 6)
        run(f"ui click {x} {y}")
