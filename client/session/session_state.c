#include "session/session_state.h"

#include "net/dialling_transport.h"
#include "system/text.h"
#include "system/translate.h"

void session_send(Session *session, const Message *message) {
    message_encode(message, &session->scratch);
    transport_send(session->transport, 0, message_is_reliable(message), &session->scratch);
}

void session_end(Session *session, const char *sentence) {

    session->state = SESSION_ENDED;
    session->prediction.alive = false;
    text_copy_printable(session->ending.text, sizeof session->ending.text, sentence);
    session->transport->close(session->transport, 0);
}

static void connect_afresh(Session *session, const char *address, Nanos now) {
    if (session->options.dialler) {
        dialling_transport_aim(session->options.dialler, address);
    }
    session->state = SESSION_CONNECTING;
    session->last_heard = now;
    session->in_step = false;

    session->document.size = 0;
    session->record_pieces.size = 0;
    session->daily_pieces.size = 0;
    session->room_pieces.size = 0;
    session->asked_for_record = false;
    session->maps_heard = 0;
    session->paused = false;
    session->held_at = 0;
    session->clock = (SyncClock){0};
    session->prediction = (Prediction){.turns = session->prediction.turns,
                                       .turns_on_cell = session->prediction.turns_on_cell};
    session->transport->connect(session->transport);
}

void session_lose_connection(Session *session, const char *sentence, Nanos now) {
    bool was_loading = session->state == SESSION_LOADING && !session->options.browsing;
    if (session->state == SESSION_PLAYING || (was_loading && !session->rejoin_deadline)) {
        session->rejoin_deadline = now + REJOIN_SECONDS * SECOND;
        session->rejoins++;
    }
    if (now >= session->rejoin_deadline) {
        const char *lost = session->awaits_restart
                               ? _("The server has been stopped, and did not come back.")
                               : _("The connection to the server was lost, and did not come back.");
        session_end(session, session->rejoin_deadline ? lost : sentence);
        return;
    }
    // A server that answered, if only to send it on, is worth asking again.
    if (session->state != SESSION_CONNECTING) {
        session->trying = 0;
    } else if (!session->was_redirected) {
        session->trying++;
    }
    session->trying %= session->others.count + 1;
    session->was_redirected = false;
    connect_afresh(session, session->trying ? session->others.addresses[session->trying - 1] : "",
                   now);
}

void session_follow_redirect(Session *session, const char *address, uint32_t arena, Nanos now) {
    Hello *hello = &session->options.hello;
    if (!hello->follows_redirects || hello->redirects == MOST_REDIRECTS) {
        session_end(session, _("The servers keep sending this game on to each other."));
        return;
    }
    hello->redirects++;
    hello->arena = arena;
    session->was_redirected = true;
    session->rejoin_deadline = now + REJOIN_SECONDS * SECOND;
    connect_afresh(session, address, now);
}

void session_await_restart(Session *session, Nanos now) {
    session->awaits_restart = true;
    // A server that drains goes on refusing, for as long as a round.
    session->rejoin_deadline = now + REJOIN_SECONDS * SECOND;
    session_lose_connection(session, "", now);
    // The silence brings the next try, a few seconds from now.
    session->transport->close(session->transport, 0);
}
