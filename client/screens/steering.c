#include "screens/steering.h"

#define FIRST_REPEAT (260 * MILLISECOND)
#define NEXT_REPEAT (2 * TICK_NANOS)

int steering_snake(const Steering *steering, const Session *session) {
    const Match *match = &session->replica->match;
    if (session->seat == SNAKE_NONE || !match_is_quest(match)) {
        return session->seat;
    }
    int own = match_snake_of_seat(match, session->seat);
    int chosen = (own + steering->switches) % match->quest.board.snake_count;
    return match_lets_steer(match, session->seat, chosen) ? chosen : own;
}

Turn steering_turn_towards(const Prediction *prediction, const SnakePose *pose, int quarters) {
    Forecast path = prediction->now;
    IntentQueue waiting = prediction->waiting;
    for (int ticks = 0; waiting.count > 0 && ticks < FORECAST_MOST_STEPS; ticks++) {
        bool turns = false;
        for (int i = 0; i < waiting.count; i++) {
            turns |= intent_is_turn(waiting.items[i]);
        }
        if (turns) {
            forecast_tick_with(&path, &waiting);
        }
    }
    int change = (quarters - snake_pose_facing(pose, &path)) & 3;
    return change == 1 ? TURN_RIGHT : (change == 3 ? TURN_LEFT : TURN_NONE);
}

static void press_in_arena(Session *session, const Scene *scene, Action action, Nanos now) {
    if (action == ACTION_FIRE) {
        session_fire(session, now);
    }
    if (action > ACTION_LEFT || !session->prediction.alive) {
        return;
    }
    Turn turn =
        action == ACTION_LEFT ? TURN_LEFT : (action == ACTION_RIGHT ? TURN_RIGHT : TURN_NONE);
    if (scene->steady) {
        turn =
            steering_turn_towards(&session->prediction, &scene->poses[session->seat], (int)action);
    }
    if (turn != TURN_NONE) {
        session_turn(session, turn, now);
    }
}

static void quest_command_move(Session *session, const Scene *scene, int snake, int quarters,
                               bool grab) {
    // Through the snake's eyes, up is straight ahead.
    if (!scene->steady) {
        Forecast here;
        forecast_start(&here, &scene->match->world, snake);
        quarters += snake_pose_facing(&scene->poses[snake], &here);
    }
    session_send_quest_command(
        session, (QuestCommand){QUEST_MOVE, {(uint8_t)snake, (uint8_t)(quarters & 3), grab}});
}

static void press_in_quest(Steering *steering, Session *session, const Scene *scene,
                           const Controls *controls, Action action) {
    if (action <= ACTION_LEFT) {
        quest_command_move(session, scene, steering_snake(steering, session), (int)action,
                           controls_is_held(controls, ACTION_BOOST));
    } else if (action >= ACTION_UNDO && action <= ACTION_RESTART) {
        session_send_quest_command(
            session, (QuestCommand){(QuestCommandKind)(QUEST_UNDO + action - ACTION_UNDO)});
    } else if (action == ACTION_SWITCH) {
        steering->switches = (steering->switches + 1) % scene->match->quest.board.snake_count;
    }
}

void steering_press(Steering *steering, Session *session, const Scene *scene,
                    const Controls *controls, Action action, Nanos now) {
    if (!match_is_quest(scene->match)) {
        press_in_arena(session, scene, action, now);
        return;
    }
    press_in_quest(steering, session, scene, controls, action);
    // Holding a turn would go round in circles.
    if (action == ACTION_UNDO || action == ACTION_UP || (action <= ACTION_LEFT && scene->steady)) {
        steering->repeating = action;
        steering->next_repeat = now + FIRST_REPEAT;
    }
}

void steering_hold(Steering *steering, Session *session, const Scene *scene,
                   const Controls *controls, Nanos now) {
    if (!match_is_quest(scene->match)) {
        session_boost(session,
                      controls && (controls_is_held(controls, ACTION_BOOST) ||
                                   (!scene->steady && controls_is_held(controls, ACTION_UP))),
                      now);
    } else if (!controls || !controls_is_held(controls, steering->repeating)) {
        steering->next_repeat = 0;
    } else if (steering->next_repeat && now >= steering->next_repeat) {
        press_in_quest(steering, session, scene, controls, steering->repeating);
        steering->next_repeat = now + NEXT_REPEAT;
    }
}
