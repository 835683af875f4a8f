#include "play/play_quest.h"

#include "play/play_status.h"
#include "ui/hud.h"

#define FIRST_REPEAT (260 * MILLISECOND)
#define NEXT_REPEAT (2 * TICK_NANOS)

int play_quest_snake(const PlayScreen *play) {
    const Session *session = play->connection->session;
    const Match *match = &session->replica->match;
    int own = match_snake_of_seat(match, session->seat);
    int chosen = (own + play->quest.switches) % match->quest.board.snake_count;
    return match_lets_steer(match, session->seat, chosen) ? chosen : own;
}

static void send_command(const PlayScreen *play, QuestCommandKind kind) {
    session_send_quest_command(play->connection->session, (QuestCommand){.kind = kind});
}

bool play_quest_handle_event(PlayScreen *play, const SDL_Event *event, Action action) {
    bool confirms = event_is_key(event, SDL_SCANCODE_RETURN) ||
                    event_is_key(event, SDL_SCANCODE_KP_ENTER) ||
                    event_is_button(event, SDL_CONTROLLER_BUTTON_A);
    if (confirms && play->state == PLAY_QUEST_SOLVED) {
        send_command(play, QUEST_NEXT);
        return true;
    }
    if (action == ACTION_HINT) {
        play->quest.shows_hint = !play->quest.shows_hint;
        context_trace(play->context, "hint", play->quest.shows_hint ? "shown" : "hidden");
        return true;
    }
    return false;
}

static void send_move(const PlayScreen *play, Action direction, bool pulls) {
    const Scene *scene = play->match_view.scene;
    int snake = play_quest_snake(play);
    int quarters = (int)direction;
    // Through the snake's eyes, up is straight ahead.
    if (!scene->steady) {
        Forecast here;
        forecast_start(&here, &scene->match->world, snake);
        quarters += snake_pose_facing(&scene->poses[snake], &here);
    }
    session_send_quest_command(
        play->connection->session,
        (QuestCommand){.kind = QUEST_MOVE,
                       .move = {(uint8_t)snake, (uint8_t)(quarters & 3), pulls}});
}

static void perform(PlayScreen *play, const Controls *controls, Action action) {
    if (action <= ACTION_LEFT) {
        send_move(play, action, controls_is_held(controls, ACTION_BOOST));
    } else if (action == ACTION_UNDO) {
        send_command(play, QUEST_UNDO);
    } else if (action == ACTION_CHECKPOINT) {
        send_command(play, QUEST_CHECKPOINT);
    } else if (action == ACTION_RESTART) {
        send_command(play, QUEST_RESTART);
    } else if (action == ACTION_SWITCH) {
        int snakes = play->match_view.scene->match->quest.board.snake_count;
        play->quest.switches = (play->quest.switches + 1) % snakes;
    }
}

void play_quest_press(PlayScreen *play, Action action, Nanos now) {
    perform(play, &play->context->controls, action);
    // A held turn would go round in circles, so it does not repeat.
    bool goes_straight =
        action == ACTION_UP || (action <= ACTION_LEFT && play->match_view.scene->steady);
    if (goes_straight || action == ACTION_UNDO) {
        play->quest.repeating = action;
        play->quest.next_repeat = now + FIRST_REPEAT;
    }
}

void play_quest_update(PlayScreen *play, Nanos now) {
    QuestPlay *quest = &play->quest;
    Controls controls = play->context->controls;
    controls.in_quest = true;
    if (play_keys_are_busy(play) || !controls_is_held(&controls, quest->repeating)) {
        quest->next_repeat = 0;
    } else if (quest->next_repeat && now >= quest->next_repeat) {
        perform(play, &controls, quest->repeating);
        quest->next_repeat = now + NEXT_REPEAT;
    }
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

static void draw_keys(const PlayScreen *play) {
    const Match *match = play->match_view.scene->match;
    Text keys = play_status_directions(play, true, "move");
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
    play_status_draw_keys(play, keys, 1);
}

static void draw_goal(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Map *map = scene_map(play->match_view.scene);
    Text goal = text_of(map_has_tile(map, TILE_GOAL) ? "Reach the green cone"
                                                     : "Put a box on every target");
    if (map->hint[0] && canvas->foot == 0) {
        text_append(&goal, "     %s  hint",
                    controls_label(&play->context->controls, ACTION_HINT).text);
    }
    canvas_text(canvas, add2(hud_quest_note_corner(canvas), v2(0, 11)),
                (TextStyle){.size = 14, .colour = FAINT_INK, .backed = true}, "%s", goal.text);
}

void play_quest_draw(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Scene *scene = play->match_view.scene;
    const char *hint = scene_map(scene)->hint;
    if (scene->follows_own) {
        draw_keys(play);
    } else {
        play_status_draw_watching_keys(play);
    }
    if (scene->match->quest.moves.count == QUEST_MOST_MOVES) {
        hud_draw_quest_note(canvas, "That is as many moves as a quest can have. Undo, or restart.");
    } else if (hint[0] && play->quest.shows_hint) {
        hud_draw_quest_note(canvas, hint);
    } else {
        draw_goal(play);
    }
}

static Text saved_note(const Saved *win) {
    if (!win->value) {
        return text_of(" ");
    }
    if (!win->before) {
        return text_of("Saved");
    }
    return text_of("Saved. Your best %s %d", win->value < win->before ? "was" : "is", win->before);
}

void play_quest_draw_win(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Map *map = scene_map(play->match_view.scene);
    int moves = play->match_view.scene->match->quest.moves.count;
    bool perfect = moves <= map->par;
    Box panel = {fminf(32, (canvas->width - 380) / 2), canvas->height / 2 - 140, 380,
                 canvas->foot > 0 ? 190 : 280};
    float x = panel.x + panel.width / 2;
    TextStyle plain = {.size = 15, .colour = FAINT_INK, .align = ALIGN_CENTRE, .most_width = 350};
    canvas_box(canvas, panel, 16, faded(PANEL, 1.25f));
    canvas_text(canvas, v2(x, panel.y + 34), plain, "%s", map->name);
    canvas_text(
        canvas, v2(x, panel.y + 76),
        (TextStyle){
            .size = 36, .colour = perfect ? GOLD : INK, .align = ALIGN_CENTRE, .bold = true},
        perfect ? "★ Perfect!" : "Solved!");
    canvas_text(canvas, v2(x, panel.y + 126),
                (TextStyle){.size = 20, .colour = INK, .align = ALIGN_CENTRE}, "%d %s", moves,
                hud_moves_and_par(map, moves).text);
    canvas_text(canvas, v2(x, panel.y + 160), plain, "%s", saved_note(&play->quest.win).text);
    if (canvas->foot > 0) {
        return;
    }
    canvas_text(canvas, v2(x, panel.y + 212),
                (TextStyle){.size = 18, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
                "%s  next quest", play->context->controls.on_pad ? "A" : "Enter");
    canvas_text(canvas, v2(x, panel.y + 246), plain, "%s  try again     Esc  menu",
                controls_label(&play->context->controls, ACTION_RESTART).text);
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
            layout->large[count++] = play_status_button(play, "Pull", ACTION_BOOST);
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
