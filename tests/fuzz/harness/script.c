#include "harness/script.h"

#include "mapfile/map_text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const char SCRIPT_MAP[] = "name = Small\ntopology = klein\nportal = 1,1 N 8,6 E 2 mirror\n[tiles]\n"
                          "..........\n..*..S....\n....x=....\n.@......P.\n...F..__..\n"
                          "..........\n.T....*...\n..........\n";

const char SCRIPT_QUEST[] =
    "name = Errand\nkind = quest\nlength = 2\npar = 7\n"
    "portal = 0,3 W 7,3 S\n[tiles]\n@cbo.dg.\n..K.....\n.S..%..T\n..@...P.\n";

const QuestCommand SCRIPT_QUEST_COMMANDS[] = {{QUEST_MOVE, {0, SIDE_EAST}},
                                              {QUEST_MOVE, {1, SIDE_WEST, true}},
                                              {QUEST_UNDO},
                                              {QUEST_RESTART},
                                              {QUEST_CHECKPOINT},
                                              {QUEST_MOVE, {0, SIDE_EAST}},
                                              {QUEST_MOVE_ON_MAP, {0, SIDE_SOUTH}},
                                              {QUEST_MOVE, {0, SIDE_EAST}},
                                              {QUEST_MOVE, {0, SIDE_EAST}},
                                              {QUEST_MOVE, {0, SIDE_EAST}},
                                              {QUEST_MOVE, {0, SIDE_NORTH}},
                                              {QUEST_MOVE, {0, SIDE_EAST}},
                                              {QUEST_NEXT}};

Space *script_space(const char *text) {
    Map map;
    Error error;
    if (!map_parse("small", text, strlen(text), &map, NULL, &error)) {
        abort();
    }
    return space_create(&map);
}

bool script_is_over(const ScriptTransport *transport) {
    return transport->script.left == 0 || transport->script.failed;
}

static bool script_poll(Transport *self, Nanos now, PeerEvent *event) {
    (void)now;
    ScriptTransport *transport = (ScriptTransport *)self;
    Reader *script = &transport->script;
    while (!script_is_over(transport)) {
        int step = (int)reader_fixed(script, 1);
        StepAction action = (step >> 2) % STEP_COUNT;
        int peer = (step & 3) % self->peer_capacity;
        bool was_open = transport->open[peer];
        *event = (PeerEvent){
            PEER_MESSAGE, peer, host_from_ipv4((uint32_t)peer / 2), {{(uint8_t)(peer % 3)}}};
        if (action == STEP_PAUSE) {
            return false;
        }
        if (action <= STEP_FAST) {
            event->channel = (Channel)action;
            event->payload.size = (size_t)reader_varint(script, MESSAGE_MOST_BYTES + 64);
            event->payload.data = reader_take(script, event->payload.size);
        } else {
            event->type = action == STEP_CONNECT ? PEER_CONNECTED : PEER_LOST;
            transport->open[peer] = action == STEP_CONNECT;
        }
        if (!script->failed && was_open != (action == STEP_CONNECT)) {
            return true;
        }
    }
    return false;
}

static void script_send(Transport *self, int peer, Channel channel, Payload payload) {
    (void)channel;
    assert(peer < self->peer_capacity && payload.size <= MESSAGE_MOST_BYTES + 32);
}

static size_t script_backlog(Transport *self, int peer) {
    (void)self;
    (void)peer;
    return 0;
}

static void script_admit(Transport *self, int peer) {
    assert(((ScriptTransport *)self)->open[peer]);
}

static void script_close(Transport *self, int peer) {
    ((ScriptTransport *)self)->open[peer] = false;
}

static void script_connect(Transport *self) {
    script_close(self, 0);
}

static void do_nothing(Transport *self) {
    (void)self;
}

ScriptTransport script_transport(const uint8_t *data, size_t size, int peers) {
    return (ScriptTransport){{peers, script_poll, script_send, script_backlog, script_admit,
                              script_close, script_connect, do_nothing, do_nothing},
                             reader_of(data, size)};
}

void script_add_step(Bytes *script, int peer, StepAction action) {
    bytes_put_fixed(script, action << 2 | peer, 1);
}

void script_add_message(Bytes *script, int peer, const Message *message) {
    Bytes encoded = {0};
    message_encode(message, &encoded);
    script_add_step(script, peer, STEP_RELIABLE);
    bytes_put_varint(script, encoded.size);
    bytes_append(script, encoded.data, encoded.size);
    bytes_free(&encoded);
}
