#pragma once

// Linking this replaces `free` and `realloc` for the whole process, its libraries included, with ones that zero
// what they give back. So no key, note or code outlives the string or the buffer that held it.

/// Zeroes the stack that returned calls have used, where hashing leaves states as good as a key.
void checkem_wipe_stack(void);
