import CMemory

/// Zeroes the stack that returned calls have used. Freed memory is zeroed by itself; CMemory.h says how.
package func wipeStack() { checkem_wipe_stack() }

/// Tunes malloc for a long-running process. Call it before any other thread starts.
package func keepHeapSmall() { checkem_keep_heap_small() }

/// Returns free memory to the kernel, after work that needed much of it.
package func trimHeap() { checkem_trim_heap() }
