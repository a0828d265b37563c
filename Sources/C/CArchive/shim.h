#pragma once
#include <archive.h>
#include <archive_entry.h>

/// libarchive's name for the type is a cast, which Swift does not import.
static inline int checkem_is_regular_file(struct archive_entry *entry) {
    return archive_entry_filetype(entry) == AE_IFREG;
}
