#include "play/play_state.h"

// The player has this long to see what happened, before the camera moves to someone else.
static const float LINGER_SECONDS = 2.5f;

PlayState play_state_next(PlayState state, PlayConditions conditions) {
    if (conditions.lobby_is_open) {
        return PLAY_LOBBY;
    }
    if ((state == PLAY_LOBBY || state == PLAY_STARTING) && !conditions.playing) {
        return PLAY_STARTING;
    }
    if (!conditions.has_map) {
        return PLAY_LOADING;
    }
    if (conditions.goes_by_moves) {
        return conditions.playing ? PLAY_QUEST : PLAY_QUEST_SOLVED;
    }
    return conditions.playing ? PLAY_ROUND : PLAY_RESULTS;
}

void play_update_watching(PlayScreen *play, float seconds) {
    const Session *session = play->connection->session;
    const Match *match = &session->replica->match;
    bool is_out = match_rules(match)->one_life && match->playing && session->seat != SNAKE_NONE &&
                  !match->world.snakes[session->seat].alive &&
                  match->world.tick >= match->world.first_step;
    if (!is_out) {
        play->seconds_out = 0;
    } else if (match->players[session->seat].tally.lasted == 0) {
        // Someone who came too late for this round has no crash to look at.
        play->seconds_out = INFINITY;
    } else {
        play->seconds_out += seconds;
    }
    play->watched = match_view_next_snake(match, play->watched, 0);
}

bool play_is_watching(const PlayScreen *play) {
    const Session *session = play->connection->session;
    return !session || session->seat == SNAKE_NONE || play->seconds_out > LINGER_SECONDS;
}

bool play_keys_are_busy(const PlayScreen *play) {
    return play->chat.typing || play->screen.covered;
}

bool play_is_touched(const PlayScreen *play) {
    return play->context->controls.touch.is_in_use;
}

bool play_is_in_quest(const PlayScreen *play) {
    return play->state == PLAY_QUEST || play->state == PLAY_QUEST_SOLVED;
}

bool play_can_join(const PlayScreen *play) {
    const PlayRequest *request = &play->connection->request;
    return play->screen.started && request->hello.spectator && !play_request_is_local(request);
}

bool play_teaches(const PlayScreen *play) {
    return play->connection->request.teaches;
}

bool play_is_daily(const PlayScreen *play) {
    return play->connection->request.daily.is_chosen;
}

bool play_is_linked(const PlayScreen *play) {
    return play->connection->request.linked.link.text[0] != '\0';
}

bool play_returns_to_page(const PlayScreen *play) {
    return play->connection->request.returns_to_page;
}

bool play_can_steer(const PlayScreen *play) {
    const Session *session = play->connection->session;
    if (!play->match_view.scene || session->state != SESSION_PLAYING ||
        session->seat == SNAKE_NONE) {
        return false;
    }
    return play_is_in_quest(play) || session->replica->match.world.snakes[session->seat].alive;
}

bool play_is_offline(const PlayScreen *play) {
    const PlayRequest *request = &play->connection->request;
    return play_request_is_local(request) && !request->open_to_lan;
}
