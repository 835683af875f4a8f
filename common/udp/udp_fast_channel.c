// Nearly every datagram is one unreliable message. ENet would allocate twice for each, make a
// system call for each, and look through all its peers to find them. So these are written and read
// here, in ENet's format and with its counters, and the other end cannot tell.
#include "base/numbers.h"
#include "udp/udp_host.h"

#include <string.h>

typedef struct __attribute__((packed)) {
    // This has the peer's number at the receiver, and the number of its session.
    enet_uint16 addressee;
    ENetProtocolSendUnreliable command;
} FastHeader;

static enet_uint16 addressee_of(enet_uint16 peer, enet_uint8 session) {
    return htons((enet_uint16)(peer | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
}

bool udp_fast_channel_send(UdpTransport *udp, int index, Payload payload) {
    ENetPeer *peer = &udp->host->peers[index];
    // Behind a reliable message it can share a datagram, and must not overtake.
    if (peer->state != ENET_PEER_STATE_CONNECTED || udp->peers[index].backlog > 0 ||
        sizeof(FastHeader) + payload.size > peer->mtu) {
        return false;
    }
    ENetChannel *channel = &peer->channels[CHANNEL_FAST];
    // ENet starts the count again by sending one message reliably.
    if (channel->outgoingUnreliableSequenceNumber == UINT16_MAX) {
        return false;
    }
    channel->outgoingUnreliableSequenceNumber++;
    FastHeader header = {
        .addressee = addressee_of(peer->outgoingPeerID, peer->outgoingSessionID),
        .command = {
            .header = {.command = ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE,
                       .channelID = CHANNEL_FAST,
                       .reliableSequenceNumber = htons(channel->outgoingReliableSequenceNumber)},
            .unreliableSequenceNumber = htons(channel->outgoingUnreliableSequenceNumber),
            .dataLength = htons((enet_uint16)payload.size)}};
    SendBatch *batch = &udp->batch;
    batch->datagrams[batch->count++] =
        (BatchedDatagram){.address = peer->address, .size = sizeof header + payload.size};
    bytes_append(&batch->bytes, &header, sizeof header);
    bytes_append(&batch->bytes, payload.data, payload.size);
    if (batch->count == batch->capacity) {
        udp_fast_channel_flush(udp);
    }
    return true;
}

void udp_fast_channel_flush(UdpTransport *udp) {
    SendBatch *batch = &udp->batch;
    struct sockaddr_in addresses[SEND_BATCH_MOST_DATAGRAMS];
    struct iovec parts[SEND_BATCH_MOST_DATAGRAMS];
    struct mmsghdr messages[SEND_BATCH_MOST_DATAGRAMS];
    size_t offset = 0;
    for (int i = 0; i < batch->count; i++) {
        BatchedDatagram datagram = batch->datagrams[i];
        addresses[i] = (struct sockaddr_in){.sin_family = AF_INET,
                                            .sin_port = htons(datagram.address.port),
                                            .sin_addr.s_addr = datagram.address.host};
        parts[i] = (struct iovec){batch->bytes.data + offset, datagram.size};
        messages[i] = (struct mmsghdr){.msg_hdr = {.msg_name = &addresses[i],
                                                   .msg_namelen = sizeof addresses[i],
                                                   .msg_iov = &parts[i],
                                                   .msg_iovlen = 1}};
        offset += datagram.size;
    }
    // The call stops at a datagram that cannot be sent. That one is lost, and the rest still go.
    for (int next = 0; next < batch->count;) {
        next += max_int(1, sendmmsg(udp->socket, &messages[next], batch->count - next, 0));
    }
    udp->traffic->bytes_out += (int64_t)offset;
    udp->traffic->datagrams_out += batch->count;
    batch->count = 0;
    batch->bytes.size = 0;
}

bool udp_fast_channel_receive(UdpTransport *udp, int index, Payload datagram) {
    ENetPeer *peer = &udp->host->peers[index];
    FastHeader header;
    // It must not overtake a message that ENet has yet to hand over.
    if (datagram.size < sizeof header || peer->state != ENET_PEER_STATE_CONNECTED ||
        !udp->peers[index].open || peer->totalWaitingData > 0) {
        return false;
    }
    memcpy(&header, datagram.data, sizeof header);
    Payload payload = {datagram.data + sizeof header, datagram.size - sizeof header};
    ENetChannel *channel = &peer->channels[CHANNEL_FAST];
    enet_uint16 number = ntohs(header.command.unreliableSequenceNumber);
    if (header.addressee != addressee_of(peer->incomingPeerID, peer->incomingSessionID) ||
        header.command.header.command != ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
        header.command.header.channelID != CHANNEL_FAST ||
        ntohs(header.command.header.reliableSequenceNumber) !=
            channel->incomingReliableSequenceNumber ||
        number <= channel->incomingUnreliableSequenceNumber ||
        ntohs(header.command.dataLength) != payload.size) {
        return false;
    }
    channel->incomingUnreliableSequenceNumber = number;
    event_queue_add(&udp->fast_messages, &(PeerEvent){.type = PEER_MESSAGE,
                                                      .peer = index,
                                                      .channel = CHANNEL_FAST,
                                                      .payload = payload});
    return true;
}
