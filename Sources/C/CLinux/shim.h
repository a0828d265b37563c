#pragma once
// What Linux has and Swift's Glibc module lacks.
#include <fcntl.h>
#include <langinfo.h>
#include <linux/keyctl.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/timex.h>
#include <sys/un.h>
#include <unistd.h>

/// `O_TMPFILE`, which has that name only under `_GNU_SOURCE`.
static const int checkem_unnamed_file = __O_TMPFILE;

static inline void checkem_name_thread(const char *name) { prctl(PR_SET_NAME, name); }

/// A descriptor that becomes readable when the process ends.
static inline int checkem_open_process(int id) { return (int)syscall(SYS_pidfd_open, id, 0); }

/// Whether the descriptor leads to the journal. Older GLibs give their first answer to this for every descriptor.
static inline int checkem_is_journal(int descriptor) {
    static const char folder[] = "/run/systemd/journal";
    struct sockaddr_un peer = {0};
    socklen_t size = sizeof peer;
    return getpeername(descriptor, (struct sockaddr *)&peer, &size) == 0 && peer.sun_family == AF_UNIX &&
           strncmp(peer.sun_path, folder, sizeof folder - 1) == 0;
}

/// On Linux a nice value belongs to one thread.
static inline int checkem_renice_thread(int nice) {
    return setpriority(PRIO_PROCESS, (id_t)syscall(SYS_gettid), nice);
}

/// The cores that this process may use, which `taskset` and cpusets can make fewer than the machine's.
static inline int checkem_usable_cores(void) {
    unsigned long mask[64] = {0};
    if (syscall(SYS_sched_getaffinity, 0, sizeof mask, mask) < 0) return 1;
    int cores = 0;
    for (int word = 0; word < 64; word++) cores += __builtin_popcountl(mask[word]);
    return cores;
}

/// Stores a key that every process of this user can read, or returns -1. It is made in the thread's own keyring,
/// because only a key's possessor can set its permissions.
static inline int checkem_store_user_key(const char *name, const void *bytes, size_t count, unsigned seconds) {
    const unsigned possessor_and_user = 0x3f3f0000;
    long key = syscall(SYS_add_key, "user", name, bytes, count, KEY_SPEC_THREAD_KEYRING);
    if (key < 0) return -1;
    int failed = syscall(SYS_keyctl, KEYCTL_SETPERM, key, possessor_and_user) < 0 ||
                 syscall(SYS_keyctl, KEYCTL_SET_TIMEOUT, key, seconds) < 0 ||
                 syscall(SYS_keyctl, KEYCTL_LINK, key, KEY_SPEC_USER_KEYRING) < 0;
    syscall(SYS_keyctl, KEYCTL_UNLINK, key, KEY_SPEC_THREAD_KEYRING);
    return failed ? -1 : 0;
}

static inline long checkem_find_user_key(const char *name) {
    return syscall(SYS_keyctl, KEYCTL_SEARCH, KEY_SPEC_USER_KEYRING, "user", name, 0);
}

static inline long checkem_read_key(long key, void *bytes, size_t count) {
    return syscall(SYS_keyctl, KEYCTL_READ, key, bytes, count);
}

static inline long checkem_invalidate_key(long key) { return syscall(SYS_keyctl, KEYCTL_INVALIDATE, key); }
