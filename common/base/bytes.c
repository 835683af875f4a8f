#include "base/bytes.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void bytes_free(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}

static uint8_t *room_for(Bytes *bytes, size_t size) {
    if (!bytes->data || bytes->size + size > bytes->capacity) {
        bytes->capacity = (bytes->size + size) * 3 / 2 + 32;
        bytes->data = alloc_resize(bytes->data, bytes->capacity, 1);
    }
    return bytes->data + bytes->size;
}

bool bytes_are_equal(const Bytes *first, const Bytes *second) {
    return first->size == second->size &&
           (first->size == 0 || memcmp(first->data, second->data, first->size) == 0);
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    if (size > 0) {
        memcpy(room_for(bytes, size), data, size);
        bytes->size += size;
    }
}

uint8_t *bytes_extend(Bytes *bytes, size_t size) {
    uint8_t *added = room_for(bytes, size);
    bytes->size += size;
    return added;
}

void bytes_drop_front(Bytes *bytes, size_t size) {
    assert(size <= bytes->size);
    if (size > 0) {
        bytes->size -= size;
        memmove(bytes->data, bytes->data + size, bytes->size);
    }
}

void bytes_put_fixed(Bytes *bytes, uint64_t value, int size) {
    uint8_t *out = room_for(bytes, (size_t)size);
    for (int i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> (8 * i));
    }
    bytes->size += (size_t)size;
}

void bytes_put_varint(Bytes *bytes, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        bytes_put_fixed(bytes, value | 0x80, 1);
    }
    bytes_put_fixed(bytes, value, 1);
}

void bytes_put_string(Bytes *bytes, const char *text) {
    size_t size = strlen(text);
    bytes_put_varint(bytes, size);
    bytes_append(bytes, text, size);
}

void bytes_print(Bytes *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf((char *)room_for(bytes, size + 1), size + 1, format, arguments);
    va_end(arguments);
    bytes->size += size;
}

Reader reader_of(const void *data, size_t size) {
    return (Reader){.data = data, .left = size};
}

bool reader_require(Reader *reader, bool condition) {
    if (!condition) {
        reader->failed = true;
    }
    return !reader->failed;
}

const uint8_t *reader_take(Reader *reader, size_t size) {
    if (!reader_require(reader, size <= reader->left) || !reader->data) {
        return NULL;
    }
    const uint8_t *taken = reader->data;
    reader->data += size;
    reader->left -= size;
    return taken;
}

void reader_copy(Reader *reader, void *out, size_t size) {
    const uint8_t *taken = reader_take(reader, size);
    if (taken) {
        memcpy(out, taken, size);
    } else {
        memset(out, 0, size);
    }
}

uint64_t reader_fixed(Reader *reader, int size) {
    const uint8_t *taken = reader_take(reader, (size_t)size);
    if (!taken) {
        return 0;
    }
    uint64_t value = 0;
    for (int i = 0; i < size; i++) {
        value |= (uint64_t)taken[i] << (8 * i);
    }
    return value;
}

int64_t reader_varint(Reader *reader, int64_t most) {
    uint64_t value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
        uint64_t byte = reader_fixed(reader, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return reader_require(reader, (int64_t)value <= most) ? (int64_t)value : 0;
        }
    }
    reader->failed = true;
    return 0;
}

int reader_int(Reader *reader, int most) {
    return (int)reader_varint(reader, most);
}

void reader_string(Reader *reader, char *out, size_t capacity) {
    size_t size = (size_t)reader_varint(reader, (int64_t)capacity - 1);
    reader_copy(reader, out, size);
    out[size] = '\0';
    reader_require(reader, strlen(out) == size);
}

bool reader_finished(const Reader *reader) {
    return !reader->failed && reader->left == 0;
}
