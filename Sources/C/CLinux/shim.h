#pragma once
// What Linux has and Swift's Glibc module lacks.
#include <fcntl.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/timex.h>
#include <unistd.h>

/// `O_TMPFILE`, which has that name only under `_GNU_SOURCE`.
static const int checkem_unnamed_file = __O_TMPFILE;

static inline void checkem_name_thread(const char *name) { prctl(PR_SET_NAME, name); }

/// A descriptor that becomes readable when the process ends.
static inline int checkem_open_process(int id) { return (int)syscall(SYS_pidfd_open, id, 0); }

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

/// Zeroes the stack that returned calls have used, where hashing leaves states as good as a key.
static __attribute__((noinline, unused)) void checkem_wipe_stack(void) {
    char below[48 << 10];
    explicit_bzero(below, sizeof below);
}
