#define _GNU_SOURCE
#include "CPipeWire.h"

#include <pipewire/pipewire.h>
#include <stdlib.h>
#include <string.h>

struct CPipeWire {
    CPipeWireEvents events;
    void *context;
    struct pw_loop *loop;
    struct pw_context *client;
    struct spa_hook core_listener;
    struct spa_hook registry_listener;
    bool is_lost;
};

static const char *text(const struct spa_dict *properties, const char *key) {
    const char *value = spa_dict_lookup(properties, key);
    return value ? value : "";
}

static void on_global(void *data, uint32_t id, uint32_t permissions, const char *type, uint32_t version,
                      const struct spa_dict *properties) {
    CPipeWire *self = data;
    if (!properties) return;
    if (strcmp(type, PW_TYPE_INTERFACE_Node) == 0) {
        self->events.node_added(self->context, id, text(properties, PW_KEY_MEDIA_CLASS), text(properties, PW_KEY_NODE_NAME),
                                text(properties, PW_KEY_MEDIA_ROLE), *text(properties, PW_KEY_DEVICE_ID) != 0);
    } else if (strcmp(type, PW_TYPE_INTERFACE_Link) == 0) {
        self->events.link_added(self->context, id, strtoul(text(properties, PW_KEY_LINK_OUTPUT_NODE), NULL, 10),
                                strtoul(text(properties, PW_KEY_LINK_INPUT_NODE), NULL, 10));
    }
}

static void on_global_remove(void *data, uint32_t id) {
    CPipeWire *self = data;
    self->events.removed(self->context, id);
}

static void on_done(void *data, uint32_t id, int sequence) {
    CPipeWire *self = data;
    self->events.listed(self->context);
}

static void on_error(void *data, uint32_t id, int sequence, int result, const char *message) {
    CPipeWire *self = data;
    if (id == PW_ID_CORE) self->is_lost = true;
}

static const struct pw_core_events core_events = {PW_VERSION_CORE_EVENTS, .done = on_done, .error = on_error};
static const struct pw_registry_events registry_events = {
    PW_VERSION_REGISTRY_EVENTS, .global = on_global, .global_remove = on_global_remove};

CPipeWire *cpipewire_open(CPipeWireEvents events, void *context) {
    pw_init(NULL, NULL);
    CPipeWire *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->events = events;
    self->context = context;
    self->loop = pw_loop_new(NULL);
    self->client = self->loop ? pw_context_new(self->loop, NULL, 0) : NULL;
    struct pw_core *core = self->client ? pw_context_connect(self->client, NULL, 0) : NULL;
    struct pw_registry *registry = core ? pw_core_get_registry(core, PW_VERSION_REGISTRY, 0) : NULL;
    if (!registry) {
        cpipewire_close(self);
        return NULL;
    }
    pw_core_add_listener(core, &self->core_listener, &core_events, self);
    pw_registry_add_listener(registry, &self->registry_listener, &registry_events, self);
    pw_core_sync(core, PW_ID_CORE, 0);
    return self;
}

int cpipewire_descriptor(CPipeWire *self) { return pw_loop_get_fd(self->loop); }

bool cpipewire_dispatch(CPipeWire *self) {
    pw_loop_enter(self->loop);
    pw_loop_iterate(self->loop, 0);
    pw_loop_leave(self->loop);
    return !self->is_lost;
}

void cpipewire_close(CPipeWire *self) {
    if (self->client) pw_context_destroy(self->client);
    if (self->loop) pw_loop_destroy(self->loop);
    free(self);
}
