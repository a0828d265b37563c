#pragma once
#include <libnotify/notify.h>

// The id that the server knows a notification by is a property, and `g_object_get` is variadic.

static inline guint32 checkem_notification_id(NotifyNotification *notification) {
    gint id = 0;
    g_object_get(notification, "id", &id, NULL);
    return (guint32)id;
}

static inline void checkem_notification_set_id(NotifyNotification *notification, guint32 id) {
    if (id <= G_MAXINT32) g_object_set(notification, "id", (gint)id, NULL);
}
