#include "play/play_lobby.h"

#include "rules/referee.h"

static bool is_connected(const PlayScreen *play) {
    return play->screen.started && !play->screen.failure.text[0];
}

bool play_lobby_is_open(const PlayScreen *play) {
    if (play->first) {
        return play->first->state == PLAY_LOBBY;
    }
    if (!is_connected(play) || !play->connection->session->room) {
        return false;
    }
    LobbyState state = play->connection->session->room->state;
    // The last round's results are shown for half of the break before the lobby opens.
    bool shows_results =
        play->rules.playing || play->rules.phase_ends - play->rules.world.tick > BREAK_TICKS / 2;
    return state == LOBBY_WAITING || (state == LOBBY_FINISHED && !shows_results);
}

// The lobby hid the explanation that came with the map, and the host may have changed the rules.
void play_lobby_note_round_start(PlayScreen *play) {
    event_feed_explain_rules(&play->match_view.hud.feed, play->match_view.scene);
}

bool play_lobby_is_hosting(const PlayScreen *play) {
    const Connection *connection = play->connection;
    if (!is_connected(play) || play_is_offline(play)) {
        return false;
    }
    if (connection->request.open_to_lan) {
        return true;
    }
    const RoomDescription *room = connection->session->room;
    return room && room->own.host && room->people_count > 1 + connection->request.hello.guests;
}
