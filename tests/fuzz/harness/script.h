// A transport whose far side is a script: the fuzzer's input.
//
// A script is a run of steps. Each is a byte, with the peer in its low two bits and an action above
// them, and for a message also a varint length and that many bytes. Polling stops at each pause.
#pragma once

#include "net/transport.h"
#include "protocol/messages.h"
#include "space/space.h"

enum { SCRIPT_PEERS = 4 };

typedef enum {
    STEP_RELIABLE,
    STEP_FAST,
    STEP_PAUSE,
    STEP_CONNECT,
    STEP_LOSE,
    STEP_COUNT
} StepAction;

typedef struct {
    Transport transport;
    Reader script;
    bool open[SCRIPT_PEERS];
} ScriptTransport;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A client has one peer.
ScriptTransport script_transport(const uint8_t *data, size_t size, int peers);
bool script_is_over(const ScriptTransport *transport);

void script_add_step(Bytes *script, int peer, StepAction action);
void script_add_message(Bytes *script, int peer, const Message *message);

// Small, with one of everything.
extern const char SCRIPT_MAP[];
extern const char SCRIPT_QUEST[];
Space *script_space(const char *text);

// A command of each kind, and then the moves that win SCRIPT_QUEST.
extern const QuestCommand SCRIPT_QUEST_COMMANDS[13];
