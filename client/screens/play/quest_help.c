#include "play/quest_help.h"

#include <stdlib.h>

static const MoveList *moves_played(const PlayScreen *play) {
    return &play->connection->session->replica->match.quest.moves;
}

static bool has_idea(const PlayScreen *play) {
    return scene_map(play->match_view.scene)->hint[0];
}

// Until help has counted, the first step is shown even with no idea, since it has the warning.
static HelpStep first_step(const PlayScreen *play) {
    if (!play->quest.helped) {
        return HELP_IDEA;
    }
    return play->quest.help.was_followed ? HELP_MOVE : HELP_VERDICT;
}

static HelpStep next_step(const PlayScreen *play) {
    const QuestHelp *help = &play->quest.help;
    if (play->connection->session->seat == SNAKE_NONE) {
        return help->step == HELP_HIDDEN && has_idea(play) ? HELP_IDEA : HELP_HIDDEN;
    }
    if (help->step == HELP_HIDDEN) {
        return first_step(play);
    }
    if (help->step == HELP_IDEA) {
        return HELP_VERDICT;
    }
    if (help->advice.kind == ADVICE_PENDING) {
        return help->step;
    }
    if (help->step == HELP_VERDICT && help->advice.kind == ADVICE_MOVE) {
        return HELP_MOVE;
    }
    return has_idea(play) ? HELP_IDEA : HELP_HIDDEN;
}

void quest_help_press(PlayScreen *play) {
    static const char *const NAMES[] = {"hidden", "shown", "verdict", "move"};
    QuestHelp *help = &play->quest.help;
    if (play->state != PLAY_QUEST || help->is_undoing) {
        return;
    }
    if (help->step == HELP_VERDICT && help->advice.kind == ADVICE_UNDO) {
        session_send_quest_command(
            play->connection->session,
            (QuestCommand){.kind = QUEST_UNDO, .extra = help->advice.moves - 1});
        help->is_undoing = true;
        return;
    }
    help->follows_idea = help->step == HELP_IDEA;
    help->step = next_step(play);
    context_trace(play->context, "hint", NAMES[help->step]);
}

void quest_help_hide_idea(PlayScreen *play) {
    if (play->quest.help.step == HELP_IDEA) {
        play->quest.help.step = HELP_HIDDEN;
    }
}

static void note_new_position(QuestHelp *help, const MoveList *played) {
    help->was_followed = false;
    if (help->step == HELP_MOVE && help->advice.kind == ADVICE_MOVE) {
        moves_add(&help->position, help->advice.move);
        help->was_followed = moves_are_equal(&help->position, played);
    }
    if (help->is_undoing) {
        help->step = HELP_VERDICT;
    } else if (help->step != HELP_IDEA) {
        help->step = HELP_HIDDEN;
    }
    help->is_undoing = help->follows_idea = false;
    help->advice = (Advice){0};
    help->seconds_waited = 0;
    moves_copy(&help->position, played);
}

// Help counts once there is an answer to show, and a search that gave up has none.
static void seek_advice(PlayScreen *play, float seconds) {
    QuestHelp *help = &play->quest.help;
    help->seconds_waited += seconds;
    help->advice =
        background_adviser_ask(&help->adviser, scene_map(play->match_view.scene), &help->position);
    if (help->advice.kind == ADVICE_MOVE || help->advice.kind == ADVICE_UNDO) {
        session_send_quest_command(play->connection->session,
                                   (QuestCommand){.kind = QUEST_TAKE_HELP});
        play->quest.helped = true;
    }
}

void quest_help_update(PlayScreen *play, float seconds) {
    QuestHelp *help = &play->quest.help;
    if (!moves_are_equal(&help->position, moves_played(play))) {
        note_new_position(help, moves_played(play));
    }
    // While the connection is lost, the server could not be told.
    if (help->step >= HELP_VERDICT && help->advice.kind == ADVICE_PENDING &&
        play->state == PLAY_QUEST && play->connection->session->state == SESSION_PLAYING) {
        seek_advice(play, seconds);
    }
    Scene *scene = play->match_view.scene;
    scene->has_suggested_move = help->step == HELP_MOVE && help->advice.kind == ADVICE_MOVE;
    scene->suggested_move = help->advice.move;
}

void quest_help_free(QuestHelp *help) {
    background_adviser_free(&help->adviser);
    free(help->position.items);
}
