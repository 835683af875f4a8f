#include "base/alloc.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (!block) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return block;
}

void *alloc_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *alloc_resize(void *block, size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count ? count : 1, size, &total)) {
        return checked(NULL);
    }
    return checked(realloc(block, total));
}

void *alloc_reserve(void *block, int *capacity, int needed, size_t size) {
    if (needed <= *capacity) {
        return block;
    }
    *capacity = needed < 8 ? 8 : needed + needed / 2;
    return alloc_resize(block, (size_t)*capacity, size);
}

char *alloc_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(alloc_zeroed(size, 1), text, size);
}
