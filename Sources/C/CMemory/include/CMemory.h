#pragma once

// Linking this replaces `free` and `realloc` for the whole process, its libraries included, with ones that zero
// what they give back. So no key, note or code outlives the string or the buffer that held it.

/// Zeroes the stack that returned calls have used, where hashing leaves states as good as a key.
void checkem_wipe_stack(void);

/// Has all threads share one heap, which gives back what it no longer needs. By default glibc keeps a heap for
/// each thread, and raises its thresholds whenever a large block is freed.
void checkem_keep_heap_small(void);

/// Gives back the free pages in the middle of the heap too. By itself glibc gives back only those at its end.
void checkem_trim_heap(void);
