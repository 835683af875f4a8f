#include "play/play_quest.h"

#include "play/help_words.h"
#include "play/play_status.h"
#include "play/quest_help.h"
#include "screens/quest_list.h"
#include "system/translate.h"
#include "ui/minimap.h"
#include "ui/score_card.h"

static void go_to_unsolved_quest(const PlayScreen *play) {
    Session *session = play->connection->session;
    json_t *record = json_loadb((const char *)session->record.data, session->record.size, 0, NULL);
    QuestList list = quest_list_of(record);
    int place = quest_list_find(&list, session->options.hello.quest);
    int way = place < 0 ? 1 : quest_list_way_to_unsolved(&list, place);
    session_send_quest_command(session, (QuestCommand){.kind = QUEST_NEXT, .extra = way - 1});
    quest_list_free(&list);
    json_decref(record);
}

static bool has_no_next_quest(const PlayScreen *play) {
    return play_is_daily(play) || play_returns_to_page(play);
}

bool play_quest_handle_event(PlayScreen *play, const SDL_Event *event, Action action) {
    bool confirms = event_is_key(event, SDL_SCANCODE_RETURN) ||
                    event_is_key(event, SDL_SCANCODE_KP_ENTER) ||
                    event_is_button(event, SDL_CONTROLLER_BUTTON_A);
    if (confirms && play->state == PLAY_QUEST_SOLVED && play_is_linked(play)) {
        play->wants_map_page = true;
        return true;
    }
    if (confirms && play->state == PLAY_QUEST_SOLVED && !has_no_next_quest(play)) {
        go_to_unsolved_quest(play);
        return true;
    }
    if ((confirms || action == ACTION_OVERVIEW) && play->state == PLAY_QUEST_SOLVED) {
        play->wants_quest_map = true;
        return true;
    }
    if (action == ACTION_HINT) {
        quest_help_press(play);
        return true;
    }
    return false;
}

void play_quest_note_new_map(PlayScreen *play) {
    QuestPlay *quest = &play->quest;
    quest_help_free(&quest->help);
    *quest =
        (QuestPlay){.win = quest->win,
                    .helped = key_equals(&quest->helped_map, &play->connection->session->map_hash)};
}

void play_quest_note_snapshot(PlayScreen *play) {
    Session *session = play->connection->session;
    play->quest.help.is_undoing = false;
    if (play->quest.helped && !key_equals(&play->quest.helped_map, &session->map_hash)) {
        session_send_quest_command(session, (QuestCommand){.kind = QUEST_TAKE_HELP});
    }
}

void play_quest_note_help_saved(PlayScreen *play) {
    play->quest.helped = true;
    play->quest.helped_map = play->connection->session->map_hash;
}

void play_quest_note_tick(PlayScreen *play, const Match *match) {
    if (match->playing) {
        play->quest.win.value = 0;
    }
    // The server has the same rule.
    if (play->quest.is_won && match->quest.moves.count == 0 && !play_is_daily(play)) {
        play->quest.helped = false;
        play->quest.helped_map = (Key){0};
    }
    play->quest.is_won = !match->playing;
}

static bool can_pull(const Match *match) {
    return board_can_pull(&match->quest.board, &match->world);
}

static Caption keys_caption(const PlayScreen *play) {
    const Match *match = play->match_view.scene->match;
    Text keys = {0};
    if (can_pull(match)) {
        // Translators: The snake pulls a box.
        play_status_add_key(&keys, play, ACTION_BOOST, C_("key hint", "pull"));
    }
    play_status_add_key(&keys, play, ACTION_UNDO, C_("key hint", "undo"));
    if (match->quest.checkpoint.count > 0) {
        // Translators: It goes back to the checkpoint.
        play_status_add_key(&keys, play, ACTION_CHECKPOINT, C_("key hint", "checkpoint"));
    }
    play_status_add_key(&keys, play, ACTION_RESTART, C_("key hint", "restart"));
    Topology offered[TOPOLOGY_COUNT];
    const Scene *scene = play->match_view.scene;
    if (scene->is_flat_board && minimap_offered_folds(scene, offered) > 0) {
        play_status_add_key(&keys, play, ACTION_CAMERA, C_("key hint", "see folds"));
    }
    if (match->quest.board.snake_count > 1) {
        play_status_add_key(&keys, play, ACTION_SWITCH, C_("key hint", "other snake"));
    }
    play_status_add_key(&keys, play, ACTION_HINT, C_("key hint", "hint"));
    return play_status_keys_caption(play, keys);
}

static const char *goal_words(const Match *match) {
    bool has_food = match->world.food_count > 0;
    if (match->quest.board.has_goal) {
        return has_food ? _("Eat all the food to wake the green cone") : _("Reach the green cone");
    }
    return has_food ? _("Eat all the food, and put a box on every target")
                    : _("Put a box on every target");
}

static Caption stuck_caption(const PlayScreen *play) {
    // Translators: The snake cannot move.
    Caption stuck = caption_of(CAPTION_HINT, _("There is no way on"));
    if (!play_is_touched(play)) {
        play_status_add_key(&stuck.text, play, ACTION_UNDO, C_("key hint", "undo"));
        play_status_add_key(&stuck.text, play, ACTION_RESTART, C_("key hint", "restart"));
    }
    return stuck;
}

static Caption goal_caption(const PlayScreen *play) {
    Caption goal = caption_of(CAPTION_HINT, "%s", goal_words(play->match_view.scene->match));
    if (!play_is_touched(play)) {
        text_append(&goal.text, "     %s",
                    // Translators: It is a verb.
                    play_status_directions(play, true, C_("key hint", "move")).text);
        if (can_pull(play->match_view.scene->match)) {
            // Translators: The snake pulls a box.
            play_status_add_key(&goal.text, play, ACTION_BOOST, C_("key hint", "pull"));
        }
        if (play->match_view.scene->match->quest.board.snake_count > 1) {
            play_status_add_key(&goal.text, play, ACTION_SWITCH, C_("key hint", "other snake"));
        }
        play_status_add_key(&goal.text, play, ACTION_HINT, C_("key hint", "hint"));
    }
    return goal;
}

Caption play_quest_caption(const PlayScreen *play) {
    const Scene *scene = play->match_view.scene;

    int moves = scene->match->quest.moves.count;
    if (play->state == PLAY_QUEST_SOLVED) {
        return (Caption){0};
    }
    if (moves == QUEST_MOST_MOVES) {
        return caption_of(CAPTION_WARNING,
                          _("That is as many moves as a quest can have. Undo, or restart."));
    }
    Caption help = help_words_caption(play);
    if (help.kind) {
        return help;
    }
    if (play_is_watching(play)) {
        return play_status_watching_caption(play);
    }
    if (move_preview_is_stuck(&scene->preview) && scene->match->quest.board.snake_count == 1) {
        return stuck_caption(play);
    }
    return moves == 0 || play_is_touched(play) ? goal_caption(play) : keys_caption(play);
}

static Text saved_note(const QuestPlay *quest) {
    const Saved *win = &quest->win;
    if (!win->value) {
        return (Text){0};
    }
    if (!win->before) {
        return text_of(_("Saved"));
    }
    if (quest->helped) {
        // Translators: %d is a number of moves.
        return text_of(_("Saved. Your best without help is %d"), win->before);
    }
    return text_of(win->value < win->before ? _("Saved. Your best was %d")
                                            : _("Saved. Your best is %d"),
                   win->before);
}

static void draw_verdict(Canvas *canvas, Box box, bool is_par, bool helped) {
    TextStyle style = {.size = 36, .colour = ACCENT, .align = ALIGN_CENTRE, .bold = true};
    if (helped) {
        style.size = 28;
        canvas_label(canvas, box, style, _("Solved with help"));
    } else if (is_par) {
        style.colour = GOLD;
        canvas_label(canvas, box, style, _("★ Perfect!"));
    } else {
        canvas_label(canvas, box, style, _("Solved!"));
    }
}

static const char *words_after_win(const PlayScreen *play) {
    if (play_is_linked(play)) {
        // Translators: These are what can be done with a map that came in a link.
        return C_("key hint", "keep, change or send");
    }
    if (play_returns_to_page(play)) {
        return C_("key hint", "go back");
    }
    return play_is_daily(play) ? C_("key hint", "share your result") : C_("key hint", "next quest");
}

// A touch screen has buttons in place of the keys.
float play_quest_win_height(const PlayScreen *play) {
    return play_is_touched(play) ? 164 : 236;
}

void play_quest_draw_win(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Map *map = scene_map(play->match_view.scene);
    int moves = play->match_view.scene->match->quest.moves.count;

    Box card = hud_begin_part(&play->match_view.hud, canvas, PLACE_PANEL);
    TextStyle plain = {.size = 15, .colour = FAINT_INK, .align = ALIGN_CENTRE};
    canvas_card(canvas, card);
    Box space = box_inset(card, 20, 16);
    canvas_label(canvas, cut_top(&space, 22, 0), plain, "%s", translated_map_text(map->name));
    draw_verdict(canvas, cut_top(&space, 54, 0), moves <= map->par, play->quest.helped);
    canvas_label(canvas, cut_top(&space, 30, 0),
                 (TextStyle){.size = 20, .colour = INK, .align = ALIGN_CENTRE}, "%s",
                 moves_and_par(map, moves).text);
    canvas_label(canvas, cut_top(&space, 26, 12), plain, "%s", saved_note(&play->quest).text);
    canvas_label(canvas, cut_top(&space, 32, 0),
                 (TextStyle){.size = 18, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
                 "%s  %s",
                 play->context->controls.on_pad ? "A" : key_label(SDL_SCANCODE_RETURN).text,
                 words_after_win(play));
    Text keys = {0};
    play_status_add_key(&keys, play, ACTION_RESTART, C_("key hint", "try again"));
    if (!has_no_next_quest(play)) {
        play_status_add_key(&keys, play, ACTION_OVERVIEW, C_("key hint", "all quests"));
    }
    canvas_label(canvas, space, plain, "%s", keys.text);
}

void play_quest_add_buttons(const PlayScreen *play, TouchLayout *layout) {
    const Match *match = play->match_view.scene->match;
    if (play->state == PLAY_QUEST_SOLVED && play_is_daily(play)) {
        // Translators: Seven letters fit.
        layout->large[0] = (KeyButton){C_("touch button", "Result"), SDL_SCANCODE_RETURN};
    } else if (play->state == PLAY_QUEST_SOLVED && play_is_linked(play)) {
        // Translators: Seven letters fit. It leads to keeping, changing or sending the map.
        layout->large[0] = (KeyButton){C_("touch button", "More"), SDL_SCANCODE_RETURN};
    } else if (play->state == PLAY_QUEST_SOLVED && play_returns_to_page(play)) {
        // Translators: Seven letters fit.
        layout->large[0] = (KeyButton){C_("touch button", "Back"), SDL_SCANCODE_RETURN};
    } else if (play->state == PLAY_QUEST_SOLVED) {
        // Translators: Seven letters fit. It goes to the next quest.
        layout->large[0] = (KeyButton){C_("touch button", "Next"), SDL_SCANCODE_RETURN};
        // Translators: Seven letters fit.
        layout->large[1] = play_status_button(play, C_("touch button", "Quests"), ACTION_OVERVIEW);
    } else {
        int count = 0;
        layout->arrows = SIDE_COUNT;
        layout->large[count++] = play_status_button(play, C_("touch button", "Undo"), ACTION_UNDO);
        if (can_pull(match)) {
            layout->large[count] =
                play_status_button(play, C_("touch button", "Pull"), ACTION_BOOST);
            layout->large[count++].is_on = play->quest.keeps_pulling;
        }
        if (match->quest.board.snake_count > 1) {
            layout->large[count] =
                play_status_button(play, C_("touch button", "Other"), ACTION_SWITCH);
        }
    }
    layout->small[3] = play_status_button(play, C_("touch button", "Again"), ACTION_RESTART);
    if (match->quest.checkpoint.count > 0) {
        layout->small[4] = play_status_button(play, C_("touch button", "Flag"), ACTION_CHECKPOINT);
    }
    if (play->state == PLAY_QUEST) {
        layout->small[5] = play_status_button(play, C_("touch button", "Hint"), ACTION_HINT);
    }
}
