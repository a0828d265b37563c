import CMemory

/// Zeroes the stack that returned calls have used. Freed memory is zeroed by itself; CMemory.h says how.
package func wipeStack() { checkem_wipe_stack() }
