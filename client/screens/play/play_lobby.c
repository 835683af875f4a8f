#include "play/play_lobby.h"

#include "mapfile/map_load.h"
#include "maps/host_map_check.h"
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

// A server on this computer has read the player's files itself, so it takes a map of any size.
static bool choose_from_own_server(PlayScreen *play, const char *file, const Map *map) {
    Session *session = play->connection->session;
    const RoomMaps *choices = &session->room->choices;
    int place = room_maps_find(choices, path_stem(file).text);
    if (!play_request_is_local(&play->connection->request) || place < 0 ||
        strcmp(choices->items[place].name, map->name) != 0) {
        return false;
    }
    Command command = {.kind = COMMAND_SET_MAPS};
    command_add_map(&command, choices->items[place].id);
    return session_command(session, &command);
}

bool play_lobby_choose_own_map(PlayScreen *play, const char *file) {
    Toast *toast = &play->context->toast;
    Map map;
    Error error;
    if (!map_load(file, &map, NULL, &error)) {
        toast_show(toast, "%s", error.text);
        return false;
    }
    Notice refusal;
    bool is_sent = false;
    if (host_map_check_limits(&map, &refusal)) {
        is_sent = session_send_map(play->connection->session, &map);
    } else if (choose_from_own_server(play, file, &map)) {
        is_sent = true;
    } else {
        toast_show(toast, "%s", notice_words(&refusal).text);
    }
    map_free(&map);
    return is_sent;
}

void play_lobby_update(PlayScreen *play) {
    Path *file = &play->connection->request.lobby_map;
    const Session *session = play->connection->session;
    if (file->text[0] && session->state == SESSION_PLAYING &&
        room_allows(session->room, COMMAND_SET_MAPS)) {
        play_lobby_choose_own_map(play, file->text);
        *file = (Path){0};
    }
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
