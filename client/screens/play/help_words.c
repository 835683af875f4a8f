#include "play/help_words.h"

#include "play/quest_input.h"
#include "system/translate.h"

// A quicker search is not announced, or the words would flicker.
static const float SECONDS_UNANNOUNCED = 0.3f;

static Text with_keys(const PlayScreen *play, const char *text) {
    Controls controls = play->context->controls;
    controls.in_quest = true;
    return controls_fill_in(&controls, text);
}

// `offer` says what the next press does, or is empty. Both texts are already translated.
static Caption answer(const PlayScreen *play, const char *text, const char *offer) {
    Caption caption = {.kind = CAPTION_ANSWER, .text = with_keys(play, text)};
    SDL_utf8strlcpy(caption.footnote, with_keys(play, offer).text, sizeof caption.footnote);
    return caption;
}

static const char *offer_of_idea(const PlayScreen *play) {
    if (!scene_map(play->match_view.scene)->hint[0]) {
        return "";
    }
    // Translators: {hint} is a key or a button. The idea is the quest's written hint.
    return play_is_touched(play) ? _("Tap {hint} to read the idea.")
                                 : _("Press {hint} to read the idea.");
}

static const char *offer_of_verdict(const PlayScreen *play) {
    if (play->quest.helped) {
        return play_is_touched(play) ? _("Tap {hint} to see if you can still win.")
                                     : _("Press {hint} to see if you can still win.");
    }
    return play_is_touched(play)
               ? _("Tap {hint} to see if you can still win. That next step counts as help.")
               : _("Press {hint} to see if you can still win. That next step counts as help.");
}

static Caption idea_caption(const PlayScreen *play) {
    const char *hint = translated_map_text(scene_map(play->match_view.scene)->hint);
    if (play->connection->session->seat == SNAKE_NONE) {
        return answer(play, hint, "");
    }
    return answer(play, hint[0] ? hint : _("This quest has no written hint."),
                  offer_of_verdict(play));
}

static Text dead_end_words(const PlayScreen *play, Advice advice) {
    if (!advice.is_rough) {
        return text_of(ngettext("You cannot win from here. You last could %d move ago.",
                                "You cannot win from here. You last could %d moves ago.",
                                advice.moves),
                       advice.moves);
    }
    if (advice.moves < play->quest.help.position.count) {
        return text_of(
            ngettext("You cannot win from here. You could %d move ago, and perhaps since.",
                     "You cannot win from here. You could %d moves ago, and perhaps since.",
                     advice.moves),
            advice.moves);
    }
    return text_of(_("You cannot win from here. The search ran out of memory before it found where "
                     "you last could."));
}

static Caption undo_caption(const PlayScreen *play, Advice advice) {
    int moves = advice.moves;
    Text offer = text_of(
        play_is_touched(play)
            ? ngettext("Tap {hint} to undo %d move.", "Tap {hint} to undo %d moves.", moves)
            : ngettext("Press {hint} to undo %d move.", "Press {hint} to undo %d moves.", moves),
        moves);
    return answer(play, dead_end_words(play, advice).text, offer.text);
}

// This is a sentence that follows the one with the direction, or is empty.
static const char *pulling_words(const PlayScreen *play, Move move) {
    if (!play_is_touched(play)) {
        // Translators: This follows the likes of "Move up." The snake pulls a box.
        return move.grab ? _("Hold {boost} as you do, to pull.") : "";
    }
    if (move.grab) {
        // Translators: This follows the likes of "Move up." {boost} is the button that switches
        // pulling on and off.
        return _("Do it with {boost} on.");
    }
    return quest_input_pulls(play) ? _("Do it with {boost} off.") : "";
}

static Caption move_caption(const PlayScreen *play, Move move) {
    static const char *const STEADY[] = {N_("Move up."), N_("Move right."), N_("Move down."),
                                         N_("Move left.")};
    static const char *const FROM_EYES[] = {N_("Go straight on."), N_("Turn right."),
                                            N_("Turn back."), N_("Turn left.")};
    const Scene *scene = play->match_view.scene;
    if (!match_lets_steer(scene->match, play->connection->session->seat, move.snake)) {
        return answer(play, _("It is a friend's snake that moves next."), offer_of_idea(play));
    }
    // The directions are those of the snake that the camera follows.
    if (move.snake != quest_input_snake(play)) {
        return answer(play, _("Another snake moves next. Change to it with {switch}."), "");
    }
    Side key = scene_key_of_move(scene, move);
    const char *pulling = pulling_words(play, move);
    Text text = text_of("%s%s%s", translated((scene->steady ? STEADY : FROM_EYES)[key]),
                        pulling[0] ? " " : "", pulling);
    Caption caption = answer(play, text.text, offer_of_idea(play));
    SDL_utf8strlcpy(caption.badge, controls_label(&play->context->controls, (Action)key).text,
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
                      text_of(ngettext("You can still win from here, in %d move.",
                                       "You can still win from here, in %d moves.", advice.moves),
                              advice.moves)
                          .text,
                      play_is_touched(play) ? _("Tap {hint} to see the next move.")
                                            : _("Press {hint} to see the next move."));
    case ADVICE_UNDO:
        return undo_caption(play, advice);
    case ADVICE_HOPELESS:
        return answer(play, _("This quest cannot be won, even from its start."), "");
    case ADVICE_UNKNOWN:
        return answer(play,
                      text_of(_("There are too many ways on from here. The search gave up at its "
                                "limit of %d MiB."),
                              ADVICE_MOST_MEBIBYTES)
                          .text,
                      offer_of_idea(play));
    }
    if (help->seconds_waited < SECONDS_UNANNOUNCED) {
        return help->follows_idea ? idea_caption(play) : (Caption){0};
    }
    return answer(play, _("Searching… Any move stops the search."), "");
}

Caption help_words_caption(const PlayScreen *play) {
    if (play->quest.help.step == HELP_HIDDEN) {
        return (Caption){0};
    }
    return play->quest.help.step == HELP_IDEA ? idea_caption(play) : advice_caption(play);
}
