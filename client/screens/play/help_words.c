#include "play/help_words.h"

#include "play/quest_input.h"

// A quicker search is not announced, or the words would flicker.
static const float SECONDS_UNANNOUNCED = 0.3f;

static Text with_keys(const PlayScreen *play, const char *text) {
    Controls controls = play->context->controls;
    controls.in_quest = true;
    return controls_fill_in(&controls, text);
}

// `offer` is what the next press does, or empty.
static Caption answer(const PlayScreen *play, const char *text, const char *offer) {
    Caption caption = {.kind = CAPTION_ANSWER, .text = with_keys(play, text)};
    if (offer[0]) {
        const char *press = play_is_touched(play) ? "Tap" : "Press";
        SDL_utf8strlcpy(caption.footnote,
                        with_keys(play, text_of("%s {hint} to %s.", press, offer).text).text,
                        sizeof caption.footnote);
    }
    return caption;
}

static const char *offer_of_idea(const PlayScreen *play) {
    return scene_map(play->match_view.scene)->hint[0] ? "read the idea" : "";
}

static Caption idea_caption(const PlayScreen *play) {
    const char *hint = scene_map(play->match_view.scene)->hint;
    if (play->connection->session->seat == SNAKE_NONE) {
        return answer(play, hint, "");
    }
    return answer(play, hint[0] ? hint : "This quest has no written hint.",
                  play->quest.helped ? "see if you can still win"
                                     : "see if you can still win. That next step counts as help");
}

static Caption undo_caption(const PlayScreen *play, Advice advice) {
    const char *ending = plural_ending(advice.moves);
    Text offer = text_of("undo %d move%s", advice.moves, ending);
    Text text = text_of("You cannot win from here. ");
    if (!advice.is_rough) {
        text_append(&text, "You last could %d move%s ago.", advice.moves, ending);
    } else if (advice.moves < play->quest.help.position.count) {
        text_append(&text, "You could %d move%s ago, and perhaps since.", advice.moves, ending);
    } else {
        text_append(&text, "The search ran out of memory before it found where you last could.");
    }
    return answer(play, text.text, offer.text);
}

static const char *pulling_words(const PlayScreen *play, Move move) {
    if (!play_is_touched(play)) {
        return move.grab ? " while you hold {boost}, to pull" : "";
    }
    if (move.grab) {
        return ", with {boost} on";
    }
    return quest_input_pulls(play) ? ", with {boost} off" : "";
}

static Caption move_caption(const PlayScreen *play, Move move) {
    static const char *const STEADY[] = {"Move up", "Move right", "Move down", "Move left"};
    static const char *const FROM_EYES[] = {"Go straight on", "Turn right", "Turn back",
                                            "Turn left"};
    const Scene *scene = play->match_view.scene;
    if (!match_lets_steer(scene->match, play->connection->session->seat, move.snake)) {
        return answer(play, "It is a friend's snake that moves next.", offer_of_idea(play));
    }
    // The directions are those of the snake that the camera follows.
    if (move.snake != quest_input_snake(play)) {
        return answer(play, "Another snake moves next. Change to it with {switch}.", "");
    }
    Side key = scene_key_of_move(scene, move);
    Text text =
        text_of("%s%s.", (scene->steady ? STEADY : FROM_EYES)[key], pulling_words(play, move));
    Caption caption = answer(play, text.text, offer_of_idea(play));
    SDL_strlcpy(caption.badge, controls_label(&play->context->controls, (Action)key).text,
                sizeof caption.badge);
    return caption;
}

static Caption advice_caption(const PlayScreen *play) {
    const QuestHelp *help = &play->quest.help;
    Advice advice = help->advice;
    switch (advice.kind) {
    case ADVICE_PENDING:
        break;
    case ADVICE_MOVE:
        if (help->step == HELP_MOVE) {
            return move_caption(play, advice.move);
        }
        return answer(play,
                      text_of("You can still win from here, in %d move%s.", advice.moves,
                              plural_ending(advice.moves))
                          .text,
                      "see the next move");
    case ADVICE_UNDO:
        return undo_caption(play, advice);
    case ADVICE_HOPELESS:
        return answer(play, "This quest cannot be won, even from its start.", "");
    case ADVICE_UNKNOWN:
        return answer(play,
                      text_of("There are too many ways on from here. The search gave up at its "
                              "limit of %d MiB.",
                              ADVICE_MOST_MEBIBYTES)
                          .text,
                      offer_of_idea(play));
    }
    if (help->seconds_waited < SECONDS_UNANNOUNCED) {
        return help->follows_idea ? idea_caption(play) : (Caption){0};
    }
    return answer(play, "Searching… Any move stops the search.", "");
}

Caption help_words_caption(const PlayScreen *play) {
    if (play->quest.help.step == HELP_HIDDEN) {
        return (Caption){0};
    }
    return play->quest.help.step == HELP_IDEA ? idea_caption(play) : advice_caption(play);
}
