#!/usr/bin/python3
"""A stand-in for a keyring that cannot be installed here, or made to show its habits on demand.

    ksecretd FILE      saves on a five-second timer, and a change of attributes to a file of its own; it has no `sync`,
                       and saves nothing while there is a file "cannot-save" beside FILE
    gnome-keyring-daemon FILE    knows no collection during a caller's first call, as the real one does now and then
    kwalletd6 FILE     is unlocked by somebody else between an Unlock and its prompt, which is then gone

It goes by the name of the link that it is run through.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import dbus
import dbus.lowlevel
import dbus.service
from dbus.mainloop.glib import DBusGMainLoop
from gi.repository import GLib

ROOT = "/org/freedesktop/secrets"
COLLECTION = ROOT + "/collection/login"
SECRET = "org.freedesktop.Secret."
PROPERTIES = "org.freedesktop.DBus.Properties"
NAME = Path(sys.argv[0]).name
FILE = Path(sys.argv[1])

bus = dbus.SessionBus(mainloop=DBusGMainLoop())
items = {}
sessions = set()
calls = Counter()


def save():
    if FILE.with_name("cannot-save").exists():
        return
    FILE.write_text(json.dumps([item.saved for item in items.values() if item.saved]))


def changed(item=None):
    if item:
        item.saved = [item.attributes, item.value]
    GLib.timeout_add_seconds(5, save)


class Item(dbus.service.Object):
    count = 0

    def __init__(self, attributes, value):
        Item.count += 1
        self.path = f"{COLLECTION}/{Item.count}"
        self.attributes, self.value = dict(attributes), value
        self.saved = [self.attributes, value]
        items[self.path] = self
        super().__init__(bus, self.path)

    @dbus.service.method(SECRET + "Item", "(oayays)", byte_arrays=True)
    def SetSecret(self, secret):
        self.value = secret[2].decode()
        changed(self)

    @dbus.service.method(SECRET + "Item", "", "o")
    def Delete(self):
        return self.leave()

    def leave(self):
        del items[self.path]
        self.remove_from_connection()
        changed()
        return "/"

    @dbus.service.method(PROPERTIES, "ss", "v")
    def Get(self, _, name):
        return {"Attributes": dbus.Dictionary(self.attributes, "ss"), "Locked": False}[name]

    @dbus.service.method(PROPERTIES, "ssv")
    def Set(self, _, __, attributes):
        self.attributes = dict(attributes)
        FILE.with_name(FILE.stem + "_attributes.json").write_text(json.dumps(self.attributes))


class Collection(dbus.service.Object):
    is_locked = NAME == "kwalletd6"

    @dbus.service.method(SECRET + "Collection", "a{ss}", "ao")
    def SearchItems(self, query):
        return [path for path, item in items.items() if query.items() <= item.attributes.items()]

    @dbus.service.method(SECRET + "Collection", "a{sv}(oayays)b", "oo", byte_arrays=True)
    def CreateItem(self, properties, secret, replaces):
        attributes = properties[SECRET + "Item.Attributes"]
        for old in [item for item in items.values() if replaces and item.attributes == attributes]:
            old.leave()
        item = Item(attributes, secret[2].decode())
        changed()
        return item.path, "/"

    @dbus.service.method(PROPERTIES, "ss", "v")
    def Get(self, _, name):
        return {"Locked": Collection.is_locked, "Label": "Login"}[name]


class Prompt(dbus.service.Object):
    @dbus.service.method(SECRET + "Prompt", "s", sender_keyword="caller")
    def Prompt(self, _, caller):
        if caller not in sessions:
            raise dbus.DBusException("there is no prompter for a caller without a session")
        Collection.is_locked = False
        GLib.idle_add(self.Completed, False, "")

    @dbus.service.signal(SECRET + "Prompt", "bv")
    def Completed(self, is_dismissed, result):
        pass


class Service(dbus.service.Object):
    @dbus.service.method(SECRET + "Service", "sv", "vo", sender_keyword="caller")
    def OpenSession(self, algorithm, _, caller):
        if algorithm != "plain":
            raise dbus.DBusException("plain only", name="org.freedesktop.DBus.Error.NotSupported")
        sessions.add(caller)
        return "", ROOT + "/session/1"

    @dbus.service.method(SECRET + "Service", "s", "o", sender_keyword="caller")
    def ReadAlias(self, _, caller):
        return "/" if NAME == "gnome-keyring-daemon" and calls[caller] == 1 else COLLECTION

    @dbus.service.method(SECRET + "Service", "ao", "aoo")
    def Unlock(self, paths):
        if NAME == "kwalletd6":
            Collection.is_locked = False
            return [], ROOT + "/prompt/gone"
        return ([], ROOT + "/prompt/1") if Collection.is_locked else (paths, "/")

    @dbus.service.method(SECRET + "Service", "aoo", "a{o(oayays)}")
    def GetSecrets(self, paths, session):
        return {path: (session, b"", items[path].value.encode(), "text/plain") for path in paths}

    @dbus.service.method(PROPERTIES, "ss", "v")
    def Get(self, _, name):
        return self.GetAll("")[name]

    @dbus.service.method(PROPERTIES, "s", "a{sv}")
    def GetAll(self, _):
        return {"Collections": dbus.Array([COLLECTION], "o")}


def count(_, message):
    calls[message.get_sender()] += 1
    return dbus.lowlevel.HANDLER_RESULT_NOT_YET_HANDLED


bus.add_message_filter(count)
FILE.parent.mkdir(parents=True, exist_ok=True)
for saved in json.loads(FILE.read_text()) if FILE.exists() else []:
    Item(*saved)
save()
objects = [Service(bus, ROOT), Collection(bus, COLLECTION), Prompt(bus, ROOT + "/prompt/1")]
name = dbus.service.BusName("org.freedesktop.secrets", bus)
GLib.MainLoop().run()
