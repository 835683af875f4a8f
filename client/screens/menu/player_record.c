#include "menu/player_record.h"

void player_record_fetch(PlayerRecord *player_record, Context *context,
                         const PlayRequest *request) {
    player_record_free(player_record);
    PlayRequest quiet = *request;
    quiet.open_to_lan = false;
    player_record->connection =
        context_connect(context, &quiet, (SessionOptions){.browsing = true});
}

void player_record_fetch_through(PlayerRecord *player_record, Session *session) {
    player_record_free(player_record);
    player_record->borrowed = session;
    player_record->records_before = session->records;
    session_ask_for_record(session);
}

bool player_record_update(PlayerRecord *player_record, Nanos now) {
    if (player_record->connection) {
        connection_update(player_record->connection, now);
        player_record->failure = player_record->connection->ending;
    }
    const Session *session =
        player_record->connection ? player_record->connection->session : player_record->borrowed;
    if (session && session->records > player_record->records_before) {
        player_record->record =
            json_loadb((const char *)session->record.data, session->record.size, 0, NULL);
        if (json_object_size(player_record->record) == 0) {
            error_format(&player_record->failure, "The server could not read its records.");
        }
    }
    if (player_record->record || player_record->failure.text[0]) {
        connection_end(player_record->connection);
        player_record->connection = NULL;
        player_record->borrowed = NULL;
    }
    return player_record->connection || player_record->borrowed;
}

void player_record_free(PlayerRecord *player_record) {
    connection_end(player_record->connection);
    json_decref(player_record->record);
    *player_record = (PlayerRecord){0};
}
