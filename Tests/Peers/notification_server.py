#!/usr/bin/python3 -B
"""A notification server that misbehaves as the file named by its argument says, which no real one does on demand.

The file holds "error", "drop" or "quote", or nothing. It prints the summary and body of each popup that it takes.
"""

import sys
from pathlib import Path

from gi.repository import Gio, GLib

NAME = "org.freedesktop.Notifications"
ANSWERS = {
    "GetCapabilities": GLib.Variant("(as)", (["body", "actions", "sound"],)),
    "GetServerInformation": GLib.Variant("(ssss)", ("test", "test", "1", "1.2")),
    "Notify": GLib.Variant("(u)", (1,)),
}


def answer(bus, message, is_incoming):
    if not is_incoming or message.get_interface() != NAME:
        return message
    mode = Path(sys.argv[1]).read_text()
    method = message.get_member()
    words = " ".join(message.get_body().unpack()[3:5]) if method == "Notify" else ""
    if mode == "error" or (mode == "quote" and words):
        bus.send_message(message.new_method_error_literal("org.freedesktop.DBus.Error.Failed", f"no: {words}"), 0)
    elif mode != "drop":
        print(words, flush=True)
        reply = message.new_method_reply()
        reply.set_body(ANSWERS.get(method))
        bus.send_message(reply, 0)
    return None


session = Gio.bus_get_sync(Gio.BusType.SESSION)
session.add_filter(answer)
Gio.bus_own_name_on_connection(session, NAME, 0)
GLib.MainLoop().run()
