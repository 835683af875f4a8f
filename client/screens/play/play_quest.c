#include "play/play_quest.h"

#include "play/play_status.h"
#include "ui/score_card.h"

static void send_command(const PlayScreen *play, QuestCommandKind kind) {
    session_send_quest_command(play->connection->session, (QuestCommand){.kind = kind});
}

bool play_quest_handle_event(PlayScreen *play, const SDL_Event *event, Action action) {
    bool confirms = event_is_key(event, SDL_SCANCODE_RETURN) ||
                    event_is_key(event, SDL_SCANCODE_KP_ENTER) ||
                    event_is_button(event, SDL_CONTROLLER_BUTTON_A);
    if (confirms && play->state == PLAY_QUEST_SOLVED) {
        if (play_is_daily(play)) {
            play->wants_daily_page = true;
        } else {
            send_command(play, QUEST_NEXT);
        }
        return true;
    }
    if (action == ACTION_HINT) {
        play->quest.shows_hint = !play->quest.shows_hint;
        context_trace(play->context, "hint", play->quest.shows_hint ? "shown" : "hidden");
        return true;
    }
    return false;
}

void play_quest_note_new_map(PlayScreen *play) {
    play->quest = (QuestPlay){.win = play->quest.win};
}

void play_quest_note_tick(PlayScreen *play, const Match *match) {
    if (match->playing) {
        play->quest.win.value = 0;
    }
}

static bool can_pull(const Match *match) {
    return match->world.space->map.pull && match->quest.board.crate_count > 0;
}

static Caption keys_caption(const PlayScreen *play) {
    const Match *match = play->match_view.scene->match;
    Text keys = {0};
    if (can_pull(match)) {
        play_status_add_key(&keys, play, ACTION_BOOST, "pull");
    }
    play_status_add_key(&keys, play, ACTION_UNDO, "undo");
    if (match->quest.checkpoint.count > 0) {
        play_status_add_key(&keys, play, ACTION_CHECKPOINT, "checkpoint");
    }
    play_status_add_key(&keys, play, ACTION_RESTART, "restart");
    if (match->quest.board.snake_count > 1) {
        play_status_add_key(&keys, play, ACTION_SWITCH, "other" NO_BREAK "snake");
    }
    if (match->world.space->map.hint[0]) {
        play_status_add_key(&keys, play, ACTION_HINT, "hint");
    }
    return play_status_keys_caption(play, keys);
}

static const char *goal_words(const Match *match) {
    bool has_food = match->world.food_count > 0;
    if (match->quest.board.has_goal) {
        return has_food ? "Eat all the food to wake the green cone" : "Reach the green cone";
    }
    if (match->quest.board.target_count == 0) {
        return "Eat all the food";
    }
    return has_food ? "Eat all the food, and put a box on every target"
                    : "Put a box on every target";
}

static Caption stuck_caption(const PlayScreen *play) {
    Caption stuck = caption_of(CAPTION_HINT, "There is no way on");
    if (!play_is_touched(play)) {
        play_status_add_key(&stuck.text, play, ACTION_UNDO, "undo");
        play_status_add_key(&stuck.text, play, ACTION_RESTART, "restart");
    }
    return stuck;
}

static Caption goal_caption(const PlayScreen *play) {
    const Map *map = scene_map(play->match_view.scene);
    Caption goal = caption_of(CAPTION_HINT, "%s", goal_words(play->match_view.scene->match));
    if (!play_is_touched(play)) {
        text_append(&goal.text, "     %s", play_status_directions(play, true, "move").text);
        if (map->hint[0]) {
            play_status_add_key(&goal.text, play, ACTION_HINT, "hint");
        }
    }
    return goal;
}

Caption play_quest_caption(const PlayScreen *play) {
    const Scene *scene = play->match_view.scene;
    const char *hint = scene_map(scene)->hint;
    int moves = scene->match->quest.moves.count;
    if (play->state == PLAY_QUEST_SOLVED) {
        return (Caption){0};
    }
    if (moves == QUEST_MOST_MOVES) {
        return caption_of(CAPTION_WARNING,
                          "That is as many moves as a quest can have. Undo, or restart.");
    }
    if (hint[0] && play->quest.shows_hint) {
        Controls controls = play->context->controls;
        controls.in_quest = true;
        return caption_of(CAPTION_ANSWER, "%s", controls_fill_in(&controls, hint).text);
    }
    if (play_is_watching(play)) {
        return play_status_watching_caption(play);
    }
    if (move_preview_is_stuck(&scene->preview) && scene->match->quest.board.snake_count == 1) {
        return stuck_caption(play);
    }
    return moves == 0 || play_is_touched(play) ? goal_caption(play) : keys_caption(play);
}

static Text saved_note(const Saved *win) {
    if (!win->value) {
        return (Text){0};
    }
    if (!win->before) {
        return text_of("Saved");
    }
    return text_of("Saved. Your best %s %d", win->value < win->before ? "was" : "is", win->before);
}

// A touch screen has buttons in place of the keys.
float play_quest_win_height(const PlayScreen *play) {
    return play_is_touched(play) ? 164 : 236;
}

void play_quest_draw_win(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Map *map = scene_map(play->match_view.scene);
    int moves = play->match_view.scene->match->quest.moves.count;
    bool perfect = moves <= map->par;
    Box card = hud_begin_part(&play->match_view.hud, canvas, PLACE_PANEL);
    TextStyle plain = {.size = 15, .colour = FAINT_INK, .align = ALIGN_CENTRE};
    canvas_card(canvas, card);
    Box space = box_inset(card, 20, 16);
    canvas_label(canvas, cut_top(&space, 22, 0), plain, "%s", map->name);
    canvas_label(
        canvas, cut_top(&space, 54, 0),
        (TextStyle){
            .size = 36, .colour = perfect ? GOLD : ACCENT, .align = ALIGN_CENTRE, .bold = true},
        perfect ? "★ Perfect!" : "Solved!");
    canvas_label(canvas, cut_top(&space, 30, 0),
                 (TextStyle){.size = 20, .colour = INK, .align = ALIGN_CENTRE}, "%s",
                 moves_and_par(map, moves).text);
    canvas_label(canvas, cut_top(&space, 26, 12), plain, "%s", saved_note(&play->quest.win).text);
    canvas_label(canvas, cut_top(&space, 32, 0),
                 (TextStyle){.size = 18, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
                 "%s  %s", play->context->controls.on_pad ? "A" : "Enter",
                 play_is_daily(play) ? "share your result" : "next quest");
    Text keys = {0};
    play_status_add_key(&keys, play, ACTION_RESTART, "try" NO_BREAK "again");
    canvas_label(canvas, space, plain, "%s", play_status_keys_caption(play, keys).text.text);
}

void play_quest_add_buttons(const PlayScreen *play, TouchLayout *layout) {
    const Match *match = play->match_view.scene->match;
    if (play->state == PLAY_QUEST_SOLVED) {
        layout->large[0] = (KeyButton){"Next", SDL_SCANCODE_RETURN};
    } else {
        int count = 0;
        layout->arrows = SIDE_COUNT;
        layout->large[count++] = play_status_button(play, "Undo", ACTION_UNDO);
        if (can_pull(match)) {
            layout->large[count] = play_status_button(play, "Pull", ACTION_BOOST);
            layout->large[count++].is_on = play->quest.keeps_pulling;
        }
        if (match->quest.board.snake_count > 1) {
            layout->large[count] = play_status_button(play, "Other", ACTION_SWITCH);
        }
    }
    layout->small[3] = play_status_button(play, "Again", ACTION_RESTART);
    if (match->quest.checkpoint.count > 0) {
        layout->small[4] = play_status_button(play, "Flag", ACTION_CHECKPOINT);
    }
    if (match->world.space->map.hint[0]) {
        layout->small[5] = play_status_button(play, "Hint", ACTION_HINT);
    }
}
