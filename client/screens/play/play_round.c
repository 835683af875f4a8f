#include "play/play_round.h"

#include "play/play_pause.h"
#include "play/play_status.h"
#include "system/translate.h"

bool play_round_steers_by_mouse(const PlayScreen *play) {
    return play->context->preferences.mouse_steers && !play->context->controls.touch.is_in_use &&
           !play->first && !play->connection->request.hello.guests && !play_is_watching(play) &&
           !play_is_in_quest(play);
}

bool play_round_handle_mouse(PlayScreen *play, const SDL_Event *event, Nanos now) {
    bool fires = event->type == SDL_MOUSEWHEEL ||
                 (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_MIDDLE);
    if (!fires || !play_round_steers_by_mouse(play)) {
        return false;
    }
    session_fire(play->connection->session, now);
    return true;
}

static Turn turn_for(const PlayScreen *play, Action direction) {
    const Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    if (scene->steady) {
        return steering_turn_towards(&session->prediction, &scene->poses[session->seat],
                                     (int)direction);
    }
    if (direction == ACTION_LEFT) {
        return TURN_LEFT;
    }
    return direction == ACTION_RIGHT ? TURN_RIGHT : TURN_NONE;
}

// The server's clock stands still during this computer's countdown, and the session takes a moment
// to follow it again.
static bool is_waiting_to_start(const PlayScreen *play) {
    const Session *session = play->connection->session;
    const Prediction *prediction = &session->prediction;
    if (play->state == PLAY_STARTING || play_pause_is_counting_down(play)) {
        return true;
    }
    if (!session_is_running(session)) {
        return session->state == SESSION_PLAYING;
    }
    return prediction->alive && prediction->now.tick + 1 < session->replica->match.world.first_step;
}

static void turn_towards(PlayScreen *play, Action direction, Nanos now) {
    Session *session = play->connection->session;
    Turn turn = session->prediction.alive ? turn_for(play, direction) : TURN_NONE;
    if (turn != TURN_NONE) {
        session_turn(session, turn, now);
    }
}

void play_round_press(PlayScreen *play, Action action, Nanos now) {
    if (action == ACTION_FIRE) {
        session_fire(play->connection->session, now);
    } else if (action <= ACTION_LEFT && is_waiting_to_start(play)) {
        play->early_direction = action;
        play->has_early_direction = true;
    } else if (action <= ACTION_LEFT) {
        turn_towards(play, action, now);
    }
}

static void take_early_direction(PlayScreen *play, Nanos now) {
    if (play->has_early_direction && !is_waiting_to_start(play)) {
        play->has_early_direction = false;
        turn_towards(play, play->early_direction, now);
    }
}

static void steer_by_mouse(PlayScreen *play, Nanos now) {
    Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    vec2s offset;
    if (!session->prediction.alive || session->paused ||
        !window_find_pointer(&play->context->window, &offset)) {
        return;
    }
    Turn turn = steering_turn_to_pointer(&play->pointer, &session->prediction,
                                         &scene->poses[session->seat], scene->steady, offset);
    if (turn != TURN_NONE) {
        session_turn(session, turn, now);
    }
}

void play_round_update(PlayScreen *play, Nanos now) {
    Session *session = play->connection->session;
    take_early_direction(play, now);
    if (play_keys_are_busy(play)) {
        session_boost(session, false, now);
        return;
    }
    bool by_mouse = play_round_steers_by_mouse(play);
    Controls controls = play->context->controls;
    controls.in_quest = false;
    controls.mouse_boosts = by_mouse;
    // From behind the snake, up steers nowhere, so it boosts too.
    bool boosts = controls_is_held(&controls, ACTION_BOOST) ||
                  (!play->match_view.scene->steady && controls_is_held(&controls, ACTION_UP));
    session_boost(session, boosts, now);
    if (by_mouse) {
        steer_by_mouse(play, now);
    }
}

void play_round_note_tick(PlayScreen *play, const Replica *replica) {
    Context *context = play->context;
    int seat = play->connection->session->seat;
    if (lessons_note_tick(&play->lessons, replica, seat)) {
        context_trace(context, "learnt", LESSON_NAMES[play->lessons.current - 1]);
        if (play->lessons.current > LESSON_WALL) {
            context->wall_advice_seconds = 0;
        }
    }
    // A newcomer has played once the lessons are over, or after a tick of any other round.
    if (!context->is_newcomer || play->lessons.current != LESSON_NONE || seat == SNAKE_NONE) {
        return;
    }
    context_note_has_played(context);
    // The next match is hard enough without being faster too.
    if (play_teaches(play)) {
        context->preferences.room.speed = replica->match.speed;
        context_commit_preferences(context);
    }
}

static Caption keys_caption(const PlayScreen *play) {
    const Scene *scene = play->match_view.scene;
    // Translators: Each control is followed by what it does. Keep the spaces.
    Text keys = text_of(_("Mouse  steer     Click  boost"));
    if (!play_round_steers_by_mouse(play)) {
        keys = play_status_directions(
            // Translators: A key hint follows the name of a key, and says in a word or two what it
            // does.
            play, scene->steady, scene->steady ? C_("key hint", "steer") : C_("key hint", "turn"));
        // Translators: The snake goes faster.
        play_status_add_key(&keys, play, ACTION_BOOST, C_("key hint", "boost"));
    }
    // Translators: It changes to the next view.
    play_status_add_key(&keys, play, ACTION_VIEW, C_("key hint", "view"));
    return play_status_keys_caption(play, keys);
}

static Caption lesson_caption(const PlayScreen *play) {
    LessonPrompt prompt =
        lessons_prompt(&play->lessons, &play->context->controls, play->match_view.scene->steady,
                       play_round_steers_by_mouse(play));
    Caption caption = {.kind = CAPTION_LESSON, .text = prompt.sentence};
    snprintf(caption.badge, sizeof caption.badge, prompt.is_done ? "✓" : "%d/%d", prompt.number,
             prompt.count);
    return caption;
}

Caption play_round_caption(const PlayScreen *play) {
    if (play_teaches(play)) {
        return lesson_caption(play);
    }
    if (play_is_watching(play)) {
        return play_status_watching_caption(play);
    }
    return play_status_keys_are_new(play) ? keys_caption(play) : (Caption){0};
}

void play_round_add_buttons(const PlayScreen *play, TouchLayout *layout) {
    const Scene *scene = play->match_view.scene;
    layout->arrows = scene->steady && scene->follows_own ? SIDE_COUNT : 2;
    layout->small[3] = play_status_button(play, C_("touch button", "World"), ACTION_OVERVIEW);
    if (!scene->follows_own) {
        return;
    }
    layout->large[0] = play_status_button(play, C_("touch button", "Boost"), ACTION_BOOST);
    if (scene->followed != SNAKE_NONE && scene->poses[scene->followed].held.present) {
        layout->large[1] = play_status_button(play, C_("touch button", "Fire"), ACTION_FIRE);
    }
}
