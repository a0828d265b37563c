#pragma once
// Debian 12's versions. Newer headers then offer nothing that it lacks, and deprecate nothing that it needs.
#define GDK_VERSION_MIN_REQUIRED GDK_VERSION_4_8
#define GDK_VERSION_MAX_ALLOWED GDK_VERSION_4_8
#define ADW_VERSION_MIN_REQUIRED ADW_VERSION_1_2
#define ADW_VERSION_MAX_ALLOWED ADW_VERSION_1_2
#include <adwaita.h>

// With a recent GLib, Swift imports the members of flag types under other names.
static const GApplicationFlags checkem_handles_command_line = G_APPLICATION_HANDLES_COMMAND_LINE;
static const GBindingFlags checkem_bidirectional = G_BINDING_BIDIRECTIONAL;

// Variadics and macros, which Swift cannot import.

static inline GType checkem_string_type(void) { return G_TYPE_STRING; }
static inline GType checkem_uint_type(void) { return G_TYPE_UINT; }

static inline void checkem_set_accessible(GtkAccessible *widget, GtkAccessibleProperty property,
                                          const char *text) {
    gtk_accessible_update_property(widget, property, text, -1);
}

static inline GdkContentProvider *checkem_content_for_number(guint number) {
    return gdk_content_provider_new_typed(G_TYPE_UINT, number);
}

/// With its own role, a drawing area has no name for screen readers in newer versions of GTK.
static inline void *checkem_picture_area_new(void) {
    return g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
}

static inline void checkem_click(GtkButton *button) { g_signal_emit_by_name(button, "clicked"); }

static inline void checkem_set_hidden(GtkAccessible *widget, gboolean hidden) {
    gtk_accessible_update_state(widget, GTK_ACCESSIBLE_STATE_HIDDEN, hidden, -1);
}
