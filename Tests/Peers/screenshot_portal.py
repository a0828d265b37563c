#!/usr/bin/python3
"""Stands in for the Screenshot portal, whose real back ends need GNOME Shell, KWin or a wlroots compositor.

    screenshot_portal.py RESPONSE [FILE]

answers every request with that response code (0 done, 1 declined, 2 failed) and that file.
"""

import sys
from pathlib import Path

from gi.repository import Gio, GLib

INTERFACE = """<node><interface name="org.freedesktop.portal.Screenshot"><method name="Screenshot">
<arg type="s" direction="in"/><arg type="a{sv}" direction="in"/><arg type="o" direction="out"/>
</method></interface></node>"""


def screenshot(
    bus: Gio.DBusConnection,
    sender: str,
    path: str,
    _interface: str,
    _method: str,
    arguments: GLib.Variant,
    call: Gio.DBusMethodInvocation,
) -> None:
    request = f"{path}/request/{sender[1:].replace('.', '_')}/{arguments[1]['handle_token']}"
    results = {"uri": GLib.Variant("s", Path(file).as_uri()) for file in sys.argv[2:]}
    # Before the method's own reply, which a caller must be ready for.
    response = GLib.Variant("(ua{sv})", (int(sys.argv[1]), results))
    bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response", response)
    call.return_value(GLib.Variant("(o)", (request,)))


session = Gio.bus_get_sync(Gio.BusType.SESSION)
interface = Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0]
session.register_object("/org/freedesktop/portal/desktop", interface, screenshot)
Gio.bus_own_name_on_connection(
    session, "org.freedesktop.portal.Desktop", Gio.BusNameOwnerFlags.NONE, lambda *_: print("ready", flush=True)
)
GLib.MainLoop().run()
