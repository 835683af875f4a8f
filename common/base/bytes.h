// These are a growing byte buffer to write into, and the one bounds-checked reader that every
// decoder uses. Fixed-size numbers are little-endian; a varint is unsigned LEB128.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// This starts as {0}. It owns `data`.
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Bytes;

// This is borrowed bytes, at the end of a message.
typedef struct {
    const uint8_t *data;
    size_t size;
} Payload;

void bytes_free(Bytes *bytes);
bool bytes_are_equal(const Bytes *first, const Bytes *second);
void bytes_append(Bytes *bytes, const void *data, size_t size);
// This adds this many bytes, for the caller to fill.
uint8_t *bytes_extend(Bytes *bytes, size_t size);
void bytes_drop_front(Bytes *bytes, size_t size);
void bytes_put_fixed(Bytes *bytes, uint64_t value, int size);
void bytes_put_varint(Bytes *bytes, uint64_t value);
// This writes a varint length, then the bytes without their terminator.
void bytes_put_string(Bytes *bytes, const char *text);
// This appends formatted text, without a terminator.
void bytes_print(Bytes *bytes, const char *format, ...) __attribute__((format(printf, 2, 3)));

// This borrows its data. After any bad read `failed` stays set and reads give zero, so a decoder
// checks once, before it acts on what it read.
typedef struct {
    const uint8_t *data;
    size_t left;
    bool failed;
} Reader;

Reader reader_of(const void *data, size_t size);
// This returns NULL when fewer than `size` bytes are left.
const uint8_t *reader_take(Reader *reader, size_t size);
void reader_copy(Reader *reader, void *out, size_t size);
uint64_t reader_fixed(Reader *reader, int size);
// These fail on a value above `most`.
int64_t reader_varint(Reader *reader, int64_t most);
int reader_int(Reader *reader, int most);
// This fails on a string that holds a zero byte or does not fit with its terminator.
void reader_string(Reader *reader, char *out, size_t capacity);
// This fails the reader unless `condition` holds. It returns whether the reader is still good.
bool reader_require(Reader *reader, bool condition);
// This returns whether everything was read, and nothing failed.
bool reader_finished(const Reader *reader);
