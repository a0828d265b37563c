// The least that a punctual popup takes: sleep until each whole second, and call Notify.
#include <gio/gio.h>
#include <time.h>

int main(void) {
    GDBusConnection *bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    while (bus) {
        struct timespec instant;
        clock_gettime(CLOCK_REALTIME, &instant);
        instant = (struct timespec){.tv_sec = instant.tv_sec + 1};
        clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &instant, NULL);
        GVariant *popup = g_variant_new("(susssasa{sv}i)", "bare", 0, "", "GET!", "555555", NULL, NULL, 900);
        GVariant *reply = g_dbus_connection_call_sync(
            bus, "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications",
            "Notify", popup, NULL, G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL);
        if (!reply) break;
        g_variant_unref(reply);
    }
    return 1;
}
