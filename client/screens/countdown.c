#include "screens/countdown.h"

#include "ui/hud.h"

enum { NUMBERS = 3 };
static const float BEAT_SECONDS = 0.7f;

void countdown_advance(Countdown *countdown, Context *context, float seconds) {
    countdown->seconds += countdown_has_begun(countdown) ? seconds : 0;
    if (countdown->beats <= NUMBERS &&
        countdown->seconds >= (float)countdown->beats * BEAT_SECONDS) {
        int number = NUMBERS - countdown->beats++;
        audio_output_play(&context->audio, (Cue){number ? SOUND_COUNT : SOUND_GO, 1});
        context_trace(context, "countdown", path_of("%d", number).text);
    }
}

bool countdown_holds_game(const Countdown *countdown) {
    return countdown_has_begun(countdown) && countdown->beats <= NUMBERS;
}

void countdown_draw(const Countdown *countdown, Canvas *canvas) {
    if (countdown_has_begun(countdown) && countdown->seconds < (NUMBERS + 1) * BEAT_SECONDS) {
        hud_draw_count(canvas, canvas->width / 2, NUMBERS + 1 - countdown->beats);
    }
}
