#include "udp/datagram.h"

#include <enet/enet.h>

static size_t big_endian_16(const uint8_t *bytes) {
    return (size_t)bytes[0] << 8 | bytes[1];
}

// This returns the command's number, or 0 for one that is refused.
static int skip_command(Reader *reader) {
    int number = reader->data[0] & ENET_PROTOCOL_COMMAND_MASK;
    if (number == ENET_PROTOCOL_COMMAND_NONE || number >= ENET_PROTOCOL_COMMAND_COUNT ||
        number == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
        number == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) {
        return 0;
    }
    size_t size = enet_protocol_command_size((enet_uint8)number);
    const uint8_t *command = reader_take(reader, size);
    bool carries_data = number == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
                        number == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
                        number == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED;
    if (command && carries_data) {
        reader_take(reader, big_endian_16(command + size - 2));
    }
    return reader->failed ? 0 : number;
}

DatagramKind datagram_classify(Payload datagram, int *peer) {
    Reader reader = reader_of(datagram.data, datagram.size);
    const uint8_t *header = reader_take(&reader, 2);
    if (!header || datagram.size > DATAGRAM_MOST_BYTES ||
        big_endian_16(header) & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) {
        return DATAGRAM_REFUSED;
    }
    if (big_endian_16(header) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) {
        reader_take(&reader, 2);
    }
    *peer = (int)(big_endian_16(header) & ENET_PROTOCOL_MAXIMUM_PEER_ID);
    bool connects = *peer == ENET_PROTOCOL_MAXIMUM_PEER_ID;
    int most_commands = connects ? 1 : ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS;
    int commands = 0;
    while (reader.left > 0 && !reader.failed) {
        int number = skip_command(&reader);
        commands++;
        reader_require(&reader, number && commands <= most_commands &&
                                    connects == (number == ENET_PROTOCOL_COMMAND_CONNECT));
    }
    if (reader.failed || commands == 0) {
        return DATAGRAM_REFUSED;
    }
    return connects ? DATAGRAM_CONNECT : DATAGRAM_FOR_PEER;
}
