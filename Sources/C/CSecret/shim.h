#pragma once
// For the session's encryption by itself. The stable calls make a proxy for each item, eight times slower.
#define SECRET_API_SUBJECT_TO_CHANGE
#include <libsecret/secret.h>

static inline void checkem_stop_signal(GDBusProxy *proxy) { g_signal_stop_emission_by_name(proxy, "g-signal"); }

/// Keeps D-Bus signals from libsecret's own handler. Once the provider has changed, that handler meets
/// `CollectionCreated` with an empty property cache and crashes. We listen for signals ourselves.
static inline void checkem_deafen_service(SecretService *service) {
    g_signal_connect(service, "g-signal", G_CALLBACK(checkem_stop_signal), NULL);
}
