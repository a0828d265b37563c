// An empty libadwaita window of the picker's size, drawn as the picker is.

#include <adwaita.h>

static void show(GtkApplication *application) {
    GtkWindow *window = GTK_WINDOW(adw_application_window_new(application));
    gtk_window_set_default_size(window, 440, 380);
    gtk_window_present(window);
}

int main(void) {
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    AdwApplication *application = adw_application_new("org.example.Empty", 0);
    g_signal_connect(application, "activate", G_CALLBACK(show), NULL);
    return g_application_run(G_APPLICATION(application), 0, NULL);
}
