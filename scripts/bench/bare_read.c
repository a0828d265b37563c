// The least that reading every account takes: one search, one call for all values, and all attributes asked for at
// once. As in Check 'em, libsecret encrypts the values on the bus. With an argument they cross it in clear.

#define SECRET_API_SUBJECT_TO_CHANGE
#include <libsecret/secret.h>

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

static void read_in_clear(GDBusConnection *bus, GVariant *items) {
    GVariant *session = g_variant_get_child_value(call(bus, "OpenSession", g_variant_new_parsed("('plain', <''>)")), 1);
    call(bus, "GetSecrets", g_variant_new("(@ao@o)", items, session));
}

static void read_encrypted(GVariant *items) {
    SecretService *service = secret_service_get_sync(SECRET_SERVICE_OPEN_SESSION, NULL, NULL);
    if (!secret_service_get_secrets_for_dbus_paths_sync(service, g_variant_get_objv(items, NULL), NULL, NULL))
        g_error("no values");
}

int main(int count, char **arguments) {
    GDBusConnection *bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    GVariant *search = g_variant_new_parsed("({'application': 'checkem'},)");
    GVariant *items = g_variant_get_child_value(call(bus, "SearchItems", search), 0);
    if (count > 1) read_in_clear(bus, items);
    else read_encrypted(items);
    for (gsize index = 0; index < g_variant_n_children(items); index++, waiting++) {
        const char *item = g_variant_get_string(g_variant_get_child_value(items, index), NULL);
        g_dbus_connection_call(bus, SERVICE, item, "org.freedesktop.DBus.Properties", "Get",
            g_variant_new("(ss)", "org.freedesktop.Secret.Item", "Attributes"), NULL, 0, -1, NULL, answered, NULL);
    }
    while (waiting > 0) g_main_context_iteration(NULL, TRUE);
    return 0;
}
