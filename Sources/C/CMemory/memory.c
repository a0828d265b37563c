#define _GNU_SOURCE
#include "CMemory.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

// glibc's own allocator, under the name that it keeps for this purpose.
void __libc_free(void *block);

void free(void *block) {
    if (block) explicit_bzero(block, malloc_usable_size(block));
    __libc_free(block);
}

void *realloc(void *block, size_t size) {
    size_t old_size = malloc_usable_size(block);
    if (block && size > old_size / 2 && size <= old_size) return block;
    void *moved = block && size == 0 ? NULL : malloc(size);
    if (!moved && size > 0) return NULL;
    if (moved && block) memcpy(moved, block, size < old_size ? size : old_size);
    free(block);
    return moved;
}

// Before 2.76 GLib keeps these blocks for itself, and GTK holds the text of a text view in them.
void g_slice_free1(size_t size, void *block) {
    static void (*_Atomic next)(size_t, void *);
    if (!next) next = dlsym(RTLD_NEXT, "g_slice_free1");
    if (block) explicit_bzero(block, size);
    next(size, block);
}

__attribute__((noinline)) void checkem_wipe_stack(void) {
    char below[128 << 10];
    explicit_bzero(below, sizeof below);
}

void checkem_keep_heap_small(void) {
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    mallopt(M_TRIM_THRESHOLD, 128 << 10);
}

void checkem_trim_heap(void) { malloc_trim(0); }
