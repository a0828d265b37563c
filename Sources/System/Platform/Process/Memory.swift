import CLinux
import CMemory
import Glibc

/// Zeroes the stack that returned calls have used. Freed memory is zeroed by itself; CMemory.h says how.
package func wipeStack() { checkem_wipe_stack() }

/// Tunes malloc for a long-running process. Call it before any other thread starts.
package func keepHeapSmall() { checkem_keep_heap_small() }

/// Returns free memory to the kernel, after work that needed much of it.
package func trimHeap() { checkem_trim_heap() }

/// Caps this process, and whatever it starts, for a helper that decodes. A small file can unpack to any size, or take
/// any time to draw.
package func limitResources(mebibytes: Int, processorSeconds: Int? = nil) {
    for case (let resource, let most?) in [(RLIMIT_DATA, mebibytes << 20), (RLIMIT_CPU, processorSeconds)] {
        var limit = rlimit(rlim_cur: rlim_t(most), rlim_max: rlim_t(most))
        // It fails only where the limit is lower already.
        _ = setrlimit(__rlimit_resource_t(resource.rawValue), &limit)
    }
}
