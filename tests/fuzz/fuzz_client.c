// Messages from a server, into a real session with a bot at the keys.
#include "harness/script.h"
#include "session/autopilot.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    if (!keys_start(&error)) {
        abort();
    }
    ScriptTransport script = script_transport(data, size, 1);
    ChatLog *chat = calloc(1, sizeof *chat);
    Session *session = session_create(&script.transport, &(SessionOptions){.chat = chat}, SECOND);
    BotAi ai = {0};
    Autopilot pilot = {0};
    for (Nanos now = SECOND; !script_is_over(&script); now += TICK_NANOS) {
        session_update(session, now);
        autopilot_steer(&pilot, &ai, session, now);
        if (session->prediction.alive) {
            prediction_next_step(&session->prediction);
        }
    }
    session_destroy(session);
    bot_ai_free(&ai);
    free(chat);
    return 0;
}
