#pragma once
// The data-control protocol, by which a program without a window uses the clipboard. Debian 12 has no
// description of it to generate this from. Its two editions, "ext" and "wlr", differ only in their names.
#include <wayland-client.h>

static const struct wl_interface *checkem_no_types[] = {NULL, NULL};

static const struct wl_message checkem_offer_requests[] = {
    {"receive", "sh", checkem_no_types},
    {"destroy", "", checkem_no_types},
};
static const struct wl_message checkem_offer_events[] = {{"offer", "s", checkem_no_types}};
static const struct wl_interface checkem_offer_interface = {
    "data_control_offer", 1, 2, checkem_offer_requests, 1, checkem_offer_events};

static const struct wl_message checkem_source_requests[] = {
    {"offer", "s", checkem_no_types},
    {"destroy", "", checkem_no_types},
};
static const struct wl_message checkem_source_events[] = {
    {"send", "sh", checkem_no_types},
    {"cancelled", "", checkem_no_types},
};
static const struct wl_interface checkem_source_interface = {
    "data_control_source", 1, 2, checkem_source_requests, 2, checkem_source_events};

static const struct wl_interface *checkem_offer_type[] = {&checkem_offer_interface};
static const struct wl_message checkem_device_requests[] = {{"set_selection", "?o", checkem_no_types}};
static const struct wl_message checkem_device_events[] = {
    {"data_offer", "n", checkem_offer_type},
    {"selection", "?o", checkem_offer_type},
    {"finished", "", checkem_no_types},
    {"primary_selection", "?o", checkem_offer_type},
};
static const struct wl_interface checkem_device_interface = {
    "data_control_device", 1, 1, checkem_device_requests, 4, checkem_device_events};

static const struct wl_message checkem_manager_requests[] = {
    {"create_data_source", "n", checkem_no_types},
    {"get_data_device", "no", checkem_no_types},
};
static const struct wl_interface checkem_manager_interfaces[] = {
    {"ext_data_control_manager_v1", 1, 2, checkem_manager_requests, 0, NULL},
    {"zwlr_data_control_manager_v1", 1, 2, checkem_manager_requests, 0, NULL},
};

// Requests, which libwayland sends with a variadic function. The numbers are their places in the tables.

static inline struct wl_proxy *checkem_bind_manager(struct wl_registry *registry, uint32_t global, _Bool is_wlr) {
    return wl_registry_bind(registry, global, &checkem_manager_interfaces[is_wlr], 1);
}

static inline struct wl_proxy *checkem_bind_seat(struct wl_registry *registry, uint32_t global) {
    return wl_registry_bind(registry, global, &wl_seat_interface, 1);
}

static inline struct wl_proxy *checkem_create_source(struct wl_proxy *manager) {
    return wl_proxy_marshal_flags(manager, 0, &checkem_source_interface, 1, 0, NULL);
}

static inline struct wl_proxy *checkem_get_device(struct wl_proxy *manager, struct wl_proxy *seat) {
    return wl_proxy_marshal_flags(manager, 1, &checkem_device_interface, 1, 0, NULL, seat);
}

static inline void checkem_set_selection(struct wl_proxy *device, struct wl_proxy *source) {
    wl_proxy_marshal_flags(device, 0, NULL, 1, 0, source);
}

static inline void checkem_offer_type_of(struct wl_proxy *source, const char *type) {
    wl_proxy_marshal_flags(source, 0, NULL, 1, 0, type);
}

static inline void checkem_receive(struct wl_proxy *offer, const char *type, int descriptor) {
    wl_proxy_marshal_flags(offer, 0, NULL, 1, 0, type, descriptor);
}

/// For a source or an offer.
static inline void checkem_destroy(struct wl_proxy *proxy) {
    wl_proxy_marshal_flags(proxy, 1, NULL, 1, WL_MARSHAL_FLAG_DESTROY);
}

// The ext-idle-notify protocol, which tells when nobody has touched the machine for a time.

static const struct wl_message checkem_idle_events[] = {
    {"idled", "", checkem_no_types},
    {"resumed", "", checkem_no_types},
};
static const struct wl_interface checkem_idle_interface = {
    "ext_idle_notification_v1", 1, 0, NULL, 2, checkem_idle_events};

static const struct wl_interface *checkem_idle_types[] = {&checkem_idle_interface, NULL, NULL};
static const struct wl_message checkem_idle_notifier_requests[] = {
    {"destroy", "", checkem_no_types},
    {"get_idle_notification", "nuo", checkem_idle_types},
};
static const struct wl_interface checkem_idle_notifier_interface = {
    "ext_idle_notifier_v1", 1, 2, checkem_idle_notifier_requests, 0, NULL};

static inline struct wl_proxy *checkem_watch_idleness(struct wl_registry *registry, uint32_t global,
                                                      struct wl_proxy *seat, uint32_t milliseconds) {
    struct wl_proxy *notifier = wl_registry_bind(registry, global, &checkem_idle_notifier_interface, 1);
    return wl_proxy_marshal_flags(notifier, 1, &checkem_idle_interface, 1, 0, NULL, milliseconds, seat);
}
