#include "protocol/status.h"

#include "system/text.h"

#include <assert.h>

// These are the bytes FF FF 'S' 'Q' and FF FF 'S' 'A'. ENet never starts a datagram with FF FF.
enum { QUERY_MARK = 0x5153FFFF, ANSWER_MARK = 0x4153FFFF };

void status_encode_query(uint32_t token, Bytes *out) {
    bytes_put_fixed(out, QUERY_MARK, 4);
    bytes_put_fixed(out, token, 4);
    while (out->size < STATUS_QUERY_BYTES) {
        bytes_put_fixed(out, 0, 1);
    }
}

bool status_decode_query(Payload datagram, uint32_t *token) {
    Reader reader = reader_of(datagram.data, datagram.size);
    bool marked = reader_fixed(&reader, 4) == QUERY_MARK;
    *token = (uint32_t)reader_fixed(&reader, 4);
    return marked && datagram.size >= STATUS_QUERY_BYTES;
}

void status_encode_answer(uint32_t token, const ServerStatus *status, Bytes *out) {
    bytes_put_fixed(out, ANSWER_MARK, 4);
    bytes_put_fixed(out, token, 4);
    bytes_put_fixed(out, status->instance, 4);
    // Every version has to read this far, so the layout is fixed, and has a range of versions.
    bytes_put_varint(out, status->version);
    bytes_put_varint(out, status->version);
    bytes_put_varint(out, status->players);
    bytes_put_varint(out, status->max_players);
    bytes_put_varint(out, status->needs_password);
    bytes_put_string(out, status->name);
    bytes_put_string(out, status->map);
    bytes_put_varint(out, status->modes);
    assert(out->size <= STATUS_QUERY_BYTES);
}

bool status_decode_answer(Payload datagram, uint32_t *token, ServerStatus *status) {
    Reader reader = reader_of(datagram.data, datagram.size);
    reader_require(&reader, reader_fixed(&reader, 4) == ANSWER_MARK);
    *token = (uint32_t)reader_fixed(&reader, 4);
    status->instance = (uint32_t)reader_fixed(&reader, 4);
    reader_int(&reader, INT32_MAX);
    status->version = reader_int(&reader, INT32_MAX);
    status->players = reader_int(&reader, INT32_MAX);
    status->max_players = reader_int(&reader, INT32_MAX);
    status->needs_password = reader_int(&reader, 1);
    reader_string(&reader, status->name, sizeof status->name);
    reader_string(&reader, status->map, sizeof status->map);
    status->modes = status->version == PROTOCOL_VERSION ? reader_int(&reader, INT32_MAX) : 0;
    return !reader.failed && text_is_printable(status->name) && text_is_printable(status->map);
}
