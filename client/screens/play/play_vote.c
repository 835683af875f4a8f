#include "play/play_vote.h"

#include "system/translate.h"

void play_vote_note_notice(PlayScreen *play, const Notice *notice) {
    switch (notice->code) {
    case NOTICE_MAP_VOTE_BEGAN:
    case NOTICE_MAP_VOTE_OPEN:
        // Translators: %s is a map.
        play->vote_question = text_of(_("Play %s next?"), translated_map_text(notice->subject));
        break;
    case NOTICE_KICK_VOTE_BEGAN:
    case NOTICE_KICK_VOTE_OPEN:
        // Translators: %s is a player, who would be voted out of the room.
        play->vote_question = text_of(_("Remove %s?"), notice->subject);
        break;
    case NOTICE_MAP_VOTE_PASSED:
    case NOTICE_MAP_VOTE_FAILED:
    case NOTICE_KICK_VOTE_PASSED:
    case NOTICE_KICK_VOTE_FAILED:
    case NOTICE_VOTE_COUNTED:
    case NOTICE_NO_VOTE_OPEN:
    case NOTICE_CAME_AFTER_VOTE:
        play->vote_question = (Text){0};
        break;
    default:
        break;
    }
}

Text play_vote_question(const PlayScreen *play) {
    const Session *session = play->connection->session;
    return session && session->seat != SNAKE_NONE ? play->vote_question : (Text){0};
}
