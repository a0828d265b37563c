#pragma once
#include <gio/gio.h>
#include <glib-unix.h>

// With a recent GLib, Swift imports the members of flag types under other names. These work with any.
static const GDBusCallFlags checkem_no_auto_start = G_DBUS_CALL_FLAGS_NO_AUTO_START;
static const GDBusConnectionFlags checkem_bus_client =
    G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT | G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION;
static const GIOCondition checkem_readable = G_IO_IN;
static const GIOCondition checkem_urgent = G_IO_PRI | G_IO_ERR;
static const guint checkem_stdin_pipe = G_SUBPROCESS_FLAGS_STDIN_PIPE;
static const guint checkem_stdin_inherit = G_SUBPROCESS_FLAGS_STDIN_INHERIT;
static const guint checkem_stdout_pipe = G_SUBPROCESS_FLAGS_STDOUT_PIPE;
static const guint checkem_stdout_silence = G_SUBPROCESS_FLAGS_STDOUT_SILENCE;
static const guint checkem_stderr_pipe = G_SUBPROCESS_FLAGS_STDERR_PIPE;
static const guint checkem_stderr_merge = G_SUBPROCESS_FLAGS_STDERR_MERGE;
static const guint checkem_stderr_silence = G_SUBPROCESS_FLAGS_STDERR_SILENCE;

static inline gboolean checkem_replace_file(const char *path, const void *bytes, gssize count, int mode, GError **error) {
    return g_file_set_contents_full(path, bytes, count, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    mode, error);
}

static const GMarkupParseFlags checkem_cdata_as_text = G_MARKUP_TREAT_CDATA_AS_TEXT;
static const GUriFlags checkem_uri_relaxed = G_URI_FLAGS_PARSE_RELAXED;
