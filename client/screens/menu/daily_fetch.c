#include "menu/daily_fetch.h"

#include "system/translate.h"

// A connection that is in no room is sent a notice only when its question is refused.
static void note_refusal(void *context, const Notice *notice) {
    DailyFetch *fetch = context;
    if (fetch->has_asked) {
        error_format(&fetch->failure, "%s", notice_words(notice).text);
        fetch->was_refused = true;
    }
}

void daily_fetch_start(DailyFetch *fetch, Context *context, const ServerText *server,
                       const WantDaily *request) {
    daily_fetch_clear(fetch);
    fetch->request = *request;
    fetch->connection = context_connect(
        context, &(PlayRequest){.server = *server},
        (SessionOptions){
            .browsing = true, .lists_rooms = true, .on_notice = note_refusal, .context = fetch});
}

static void take_answer(DailyFetch *fetch, const Bytes *text) {
    json_t *answer = json_loadb((const char *)text->data, text->size, 0, NULL);
    if (json_object_size(answer) > 0) {
        fetch->answer = answer;
        return;
    }
    json_decref(answer);
    error_format(&fetch->failure, _("The server could not read its records."));
    fetch->was_refused = true;
}

bool daily_fetch_update(DailyFetch *fetch, Nanos now) {
    Connection *connection = fetch->connection;
    if (!connection) {
        return false;
    }
    connection_update(connection, now);
    Session *session = connection->session;
    if (session && session->daily.size > 0) {
        take_answer(fetch, &session->daily);
    } else if (connection->ending.text[0]) {
        fetch->failure = connection->ending;
        fetch->was_refused = session && session->refusal;
    } else if (session && session->state == SESSION_LOADING && !fetch->has_asked) {
        fetch->has_asked = true;
        session_ask_for_daily(session, &fetch->request);
    }
    if (fetch->answer || fetch->failure.text[0]) {
        connection_end(connection);
        fetch->connection = NULL;
    }
    // The picture has to show the outcome too.
    return true;
}

void daily_fetch_clear(DailyFetch *fetch) {
    connection_end(fetch->connection);
    json_decref(fetch->answer);
    *fetch = (DailyFetch){0};
}
