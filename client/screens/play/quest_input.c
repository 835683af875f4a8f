#include "play/quest_input.h"

#include "play/quest_help.h"

#define FIRST_REPEAT (260 * MILLISECOND)
#define NEXT_REPEAT (2 * TICK_NANOS)

int quest_input_snake(const PlayScreen *play) {
    const Session *session = play->connection->session;
    const Match *match = &session->replica->match;
    int own = match_snake_of_seat(match, session->seat);
    int chosen = (own + play->quest.switches) % match->quest.board.snake_count;
    return match_lets_steer(match, session->seat, chosen) ? chosen : own;
}

static bool is_held(const PlayScreen *play, Action action) {
    Controls controls = play->context->controls;
    controls.in_quest = true;
    return controls_is_held(&controls, action);
}

bool quest_input_pulls(const PlayScreen *play) {
    return play_is_touched(play) ? play->quest.keeps_pulling : is_held(play, ACTION_BOOST);
}

static void send_command(const PlayScreen *play, QuestCommandKind kind) {
    session_send_quest_command(play->connection->session, (QuestCommand){.kind = kind});
}

static void send_move(const PlayScreen *play, Action direction) {
    const Scene *scene = play->match_view.scene;
    int snake = quest_input_snake(play);
    int quarters = (int)direction;
    // Through the snake's eyes, up is straight ahead.
    if (!scene->steady) {
        Forecast here;
        forecast_start(&here, &scene->match->world, snake);
        quarters += snake_pose_facing(&scene->poses[snake], &here);
    }
    session_send_quest_command(
        play->connection->session,
        (QuestCommand){.kind = scene->is_flat_board ? QUEST_MOVE_ON_MAP : QUEST_MOVE,
                       .move = {(uint8_t)snake, (uint8_t)(quarters & 3), quest_input_pulls(play)}});
}

static void perform(PlayScreen *play, Action action) {
    if (action <= ACTION_LEFT || action == ACTION_UNDO || action == ACTION_RESTART) {
        quest_help_hide_idea(play);
    }
    if (action <= ACTION_LEFT) {
        send_move(play, action);
    } else if (action == ACTION_UNDO) {
        send_command(play, QUEST_UNDO);
    } else if (action == ACTION_CHECKPOINT) {
        send_command(play, QUEST_CHECKPOINT);
    } else if (action == ACTION_RESTART) {
        send_command(play, QUEST_RESTART);
    } else if (action == ACTION_SWITCH) {
        int snakes = play->match_view.scene->match->quest.board.snake_count;
        play->quest.switches = (play->quest.switches + 1) % snakes;
    } else if (action == ACTION_BOOST && play_is_touched(play)) {
        // One thumb cannot hold a button and steer too.
        play->quest.keeps_pulling = !play->quest.keeps_pulling;
    }
}

void quest_input_press(PlayScreen *play, Action action, Nanos now) {
    perform(play, action);
    // A held turn would go round in circles, so it does not repeat.
    bool goes_straight =
        action == ACTION_UP || (action <= ACTION_LEFT && play->match_view.scene->steady);
    if (goes_straight || action == ACTION_UNDO) {
        play->quest.repeating = action;
        play->quest.next_repeat = now + FIRST_REPEAT;
        play->quest.refusals_at_press = play->match_view.scene->refusals;
    }
}

// A held key stops at the first thing in its way, and a held undo at the start.
static bool may_repeat(const PlayScreen *play) {
    const Scene *scene = play->match_view.scene;
    if (play_keys_are_busy(play) || !is_held(play, play->quest.repeating)) {
        return false;
    }
    if (play->quest.repeating == ACTION_UNDO) {
        return scene->match->quest.moves.count > 0;
    }
    return scene->refusals == play->quest.refusals_at_press;
}

void quest_input_update(PlayScreen *play, Nanos now) {
    QuestPlay *quest = &play->quest;
    if (!may_repeat(play)) {
        quest->next_repeat = 0;
    } else if (quest->next_repeat && now >= quest->next_repeat) {
        perform(play, quest->repeating);
        quest->next_repeat = now + NEXT_REPEAT;
    }
}
