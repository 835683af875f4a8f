// These allocations cannot fail. Every size is bounded by a stated input limit before it gets here,
// so running out of memory is the machine's fault, and ends the process.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

// This returns `block`, moved if it had to grow to hold `needed` items. It updates `capacity`.
void *alloc_reserve(void *block, int *capacity, int needed, size_t size);

// This returns a copy, for the caller to free.
char *alloc_text(const char *text);
