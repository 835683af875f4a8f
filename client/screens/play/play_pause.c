#include "play/play_pause.h"

enum { NUMBERS = 3 };
static const float BEAT_SECONDS = 0.7f;

// The countdown begins once the player has a snake to look at.
static bool countdown_is_due(const PlayScreen *play) {
    const Session *session = play->connection->session;
    return play_is_offline(play) && !play->first && !room_has_lobby(session->room) &&
           !play->context->options.autopilot && session_is_running(session) &&
           session->prediction.alive && !match_rules(&play->rules)->one_life;
}

bool play_pause_will_count_down(const PlayScreen *play) {
    const Hello *hello = &play->connection->request.hello;
    const ModeRules *rules = MODE_RULES[hello->mode ? hello->mode - 1 : MODE_ARENA];
    return play_is_offline(play) && !hello->wants_lobby && !hello->spectator &&
           !play->context->options.autopilot && rules->has_rounds && !rules->one_life;
}

bool play_pause_snake_is_moving(const PlayScreen *play) {
    const Session *session = play->connection->session;
    if (!session || !session_is_running(session)) {
        return false;
    }
    const Match *match = &session->replica->match;
    bool guests_may_move = play->connection->request.hello.guests && match->playing;
    return (session->prediction.alive || guests_may_move) &&
           match->world.tick + 1 >= match->world.first_step;
}

static void sound_next_beat(Countdown *countdown, Context *context) {
    int number = NUMBERS - countdown->beats;
    countdown->beats++;
    audio_output_play(&context->audio,
                      (Cue){.sound = number ? SOUND_COUNT : SOUND_GO, .loudness = 1});
    context_trace(context, "countdown", text_of("%d", number).text);
}

static void count_down(PlayScreen *play, float seconds) {
    Countdown *countdown = &play->countdown;
    if (countdown->beats > 0) {
        countdown->seconds += seconds;
    } else if (countdown_is_due(play)) {
        countdown->is_due = true;
    }
    if (!countdown->is_due || play->context->is_warming_up) {
        return;
    }
    if (countdown->beats <= NUMBERS &&
        countdown->seconds >= (float)countdown->beats * BEAT_SECONDS) {
        sound_next_beat(countdown, play->context);
    }
}

void play_pause_update(PlayScreen *play, float seconds) {
    if (play->match_view.scene && !play->screen.covered) {
        count_down(play, seconds);
    }
    // The lobby is a menu too, but the server must go on obeying the host.
    bool under_menu = play->screen.covered && play_is_offline(play) && play->state != PLAY_LOBBY;
    session_pause(play->connection->session, under_menu || play_pause_is_counting_down(play));
}

bool play_pause_is_counting_down(const PlayScreen *play) {
    return play->countdown.is_due && play->countdown.beats <= NUMBERS;
}

bool play_pause_follows_focus(const PlayScreen *play) {
    return play->screen.started && play_is_offline(play) && !play->context->options.autopilot &&
           !match_rules(&play->rules)->goes_by_moves;
}

int play_pause_count(const PlayScreen *play) {
    const Countdown *countdown = &play->countdown;
    if (countdown->beats == 0 || countdown->seconds >= (NUMBERS + 1) * BEAT_SECONDS) {
        return COUNT_NONE;
    }
    return countdown->beats > NUMBERS ? COUNT_GO : NUMBERS + 1 - countdown->beats;
}
