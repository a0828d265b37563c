#pragma once
// PipeWire's registry behind plain functions: its own interface is macros, which Swift cannot call.
#include <stdbool.h>
#include <stdint.h>

typedef struct CPipeWire CPipeWire;

typedef struct {
    /// The strings are valid only during the call.
    void (*node_added)(void *context, uint32_t id, const char *media_class, const char *name, const char *role, bool has_device);
    void (*link_added)(void *context, uint32_t id, uint32_t source, uint32_t reader);
    void (*removed)(void *context, uint32_t id);
    /// Every node that was there at the start has been reported.
    void (*listed)(void *context);
} CPipeWireEvents;

/// Null if PipeWire cannot be reached. It never blocks.
CPipeWire *cpipewire_open(CPipeWireEvents events, void *context);

/// It is readable when there is something to dispatch.
int cpipewire_descriptor(CPipeWire *connection);

/// Calls back with what has arrived. False once the connection is lost.
bool cpipewire_dispatch(CPipeWire *connection);

void cpipewire_close(CPipeWire *connection);
