// GLib for its Unicode functions alone, which are pure.
#include <glib.h>
