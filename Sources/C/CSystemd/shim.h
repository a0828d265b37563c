#pragma once
#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-daemon.h>
#include <systemd/sd-journal.h>

/// `sd_journal_send` is variadic.
static inline int checkem_journal_send(int priority, const char *event, const char *message) {
    return sd_journal_send("MESSAGE=%s", message, "PRIORITY=%d", priority, "CHECKEM_EVENT=%s", event,
                           "SYSLOG_IDENTIFIER=checkemd", NULL);
}
