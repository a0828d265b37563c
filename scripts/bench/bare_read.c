// The least that reading every account takes: one search, one call for all values, and all attributes asked for at
// once. The values cross the bus in clear, which spares it the key exchange too.

#include <gio/gio.h>

#define SERVICE "org.freedesktop.secrets"

static int waiting;

static GVariant *call(GDBusConnection *bus, const char *method, GVariant *arguments) {
    GError *error = NULL;
    GVariant *reply = g_dbus_connection_call_sync(bus, SERVICE, "/org/freedesktop/secrets",
        "org.freedesktop.Secret.Service", method, arguments, NULL, 0, -1, NULL, &error);
    if (!reply) g_error("%s: %s", method, error->message);
    return reply;
}

static void answered(GObject *bus, GAsyncResult *result, gpointer unused) {
    if (!g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL)) g_error("no attributes");
    waiting--;
}

int main(void) {
    GDBusConnection *bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    GVariant *session = g_variant_get_child_value(call(bus, "OpenSession", g_variant_new_parsed("('plain', <''>)")), 1);
    GVariant *search = g_variant_new_parsed("({'application': 'checkem'},)");
    GVariant *items = g_variant_get_child_value(call(bus, "SearchItems", search), 0);
    call(bus, "GetSecrets", g_variant_new("(@ao@o)", items, session));
    for (gsize index = 0; index < g_variant_n_children(items); index++, waiting++) {
        const char *item = g_variant_get_string(g_variant_get_child_value(items, index), NULL);
        g_dbus_connection_call(bus, SERVICE, item, "org.freedesktop.DBus.Properties", "Get",
            g_variant_new("(ss)", "org.freedesktop.Secret.Item", "Attributes"), NULL, 0, -1, NULL, answered, NULL);
    }
    while (waiting > 0) g_main_context_iteration(NULL, TRUE);
    return 0;
}
