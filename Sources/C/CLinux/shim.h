#pragma once
// What Linux has and Swift's Glibc module lacks.
#include <fcntl.h>
#include <langinfo.h>
#include <mntent.h>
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

/// Whether the process at the other end of a socket is our own user's. `struct ucred` needs `_GNU_SOURCE`.
static inline int checkem_is_own_user(int socket) {
    struct { pid_t process; uid_t user; gid_t group; } peer;
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.user == geteuid();
}

static inline int checkem_accept(int socket) {
    return (int)syscall(SYS_accept4, socket, 0, 0, SOCK_CLOEXEC | SOCK_NONBLOCK);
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
