#include "screens/play_status.h"

#include "screens/lesson_view.h"
#include "screens/play_buttons.h"
#include "ui/held_fold.h"
#include "ui/hud.h"
#include "ui/tally.h"

static const float HINT_SECONDS = 15;

void play_status_note_saved(PlayScreen *play, const Saved *saved) {
    Error title = {0};
    Error detail = {0};
    if (saved->kind == SAVED_RATING) {
        error_format(&title, "Rating %d (%+d)", saved->value, saved->value - saved->before);
    } else if (saved->kind == SAVED_CHECKPOINT) {
        error_format(&title, "Checkpoint saved");
    } else if (saved->kind == SAVED_ACHIEVEMENT && saved->value < ACHIEVEMENT_COUNT) {
        error_format(&title, "★ %s", ACHIEVEMENTS[saved->value].title);
        error_format(&detail, "New skin in your profile: %s", ACHIEVEMENTS[saved->value].skin);
    } else if (saved->kind == SAVED_QUEST) {
        play->win = *saved;
        context_trace(play->context, "saved", "Quest");
    }
    if (title.text[0] && play->match_view.scene) {
        event_feed_add_notice(&play->match_view.feed, play->match_view.scene, title.text,
                              detail.text);
        context_trace(play->context, "saved", title.text);
    }
}

// A row may not break between a key and what it does.
#define NO_BREAK "\u00a0"

static void add_key(Error *hint, const PlayScreen *play, Action action, const char *meaning) {
    error_format(hint, "%s     %s" NO_BREAK NO_BREAK "%s", hint->text,
                 controls_label(&play->context->controls, action).text, meaning);
}

static void add_directions(Error *hint, const PlayScreen *play, bool all_four,
                           const char *meaning) {
    static const Action ORDER[] = {ACTION_LEFT, ACTION_UP, ACTION_DOWN, ACTION_RIGHT};
    for (int i = 0; i < SIDE_COUNT; i += all_four ? 1 : 3) {
        error_format(hint, "%s%s ", hint->text,
                     controls_label(&play->context->controls, ORDER[i]).text);
    }
    error_format(hint, "%s %s", hint->text, meaning);
}

static void add_quest_keys(Error *hint, const PlayScreen *play) {
    const Match *match = play->match_view.scene->match;
    add_directions(hint, play, true, "move");
    if (match->world.space->map.pull && match->quest.board.crate_count > 0) {
        add_key(hint, play, ACTION_BOOST, "pull");
    }
    add_key(hint, play, ACTION_UNDO, "undo");
    if (match->quest.checkpoint.count > 0) {
        add_key(hint, play, ACTION_CHECKPOINT, "checkpoint");
    }
    add_key(hint, play, ACTION_RESTART, "restart");
    if (match->quest.board.snake_count > 1) {
        add_key(hint, play, ACTION_SWITCH, "other" NO_BREAK "snake");
    }
}

static void draw_keys(const PlayScreen *play) {
    const Scene *scene = play->match_view.scene;
    bool lasting = !scene->follows_own || match_is_quest(scene->match);
    Error hint = {0};
    if (!scene->follows_own) {
        error_format(&hint, "%s",
                     play->connection->session->seat == SNAKE_NONE
                         ? ""
                         : (scene->match->world.rules.keeps_tails
                                ? "You play in the next heat.     "
                                : "You play in the next round.     "));
        add_directions(&hint, play, false, "choose a snake");
    } else if (match_is_quest(scene->match)) {
        add_quest_keys(&hint, play);
    } else {
        add_directions(&hint, play, scene->steady, scene->steady ? "steer" : "turn");
        add_key(&hint, play, ACTION_BOOST, "boost");
        add_key(&hint, play, ACTION_VIEW, "view");
        if (!canvas_is_small(&play->context->canvas)) {
            add_key(&hint, play, ACTION_CAMERA, "camera");
            add_key(&hint, play, ACTION_OVERVIEW, "whole" NO_BREAK "surface");
        }
    }
    error_format(&hint, "%s     %s" NO_BREAK NO_BREAK "menu", hint.text,
                 controls_menu_label(&play->context->controls));
    // Buttons on the screen say what they do.
    float top = hud_draw_hint(&play->context->canvas, hint.text,
                              play->context->canvas.foot > 0 ? 0
                              : lasting                      ? 1
                                        : glm_clamp_zo(HINT_SECONDS - (float)scene->clock));
    held_fold_draw(&play->context->canvas, scene, fminf(top, play->context->canvas.height - 44),
                   controls_label(&play->context->controls, ACTION_FIRE).text);
}

static void draw_quest_note(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Scene *scene = play->match_view.scene;
    const char *hint = scene_map(scene)->hint;
    if (scene->match->quest.moves.count == QUEST_MOST_MOVES) {
        hud_draw_quest_note(canvas, "That is as many moves as a quest can have. Undo, or restart.");
    } else if (hint[0] && play->shows_hint) {
        hud_draw_quest_note(canvas, hint);
    } else {
        Path key =
            path_of("     %s  hint", controls_label(&play->context->controls, ACTION_HINT).text);
        canvas_text(canvas, add2(hud_quest_note_corner(canvas), v2(0, 11)),
                    (TextStyle){14, FAINT_INK, .backed = true}, "%s%s",
                    map_has_tile(scene_map(scene), TILE_GOAL) ? "Reach the green cone"
                                                              : "Put a box on every target",
                    hint[0] && canvas->foot == 0 ? key.text : "");
    }
}

static void draw_win(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    const Map *map = scene_map(play->match_view.scene);
    int moves = play->match_view.scene->match->quest.moves.count;
    Box panel = {fminf(32, (canvas->width - 380) / 2), canvas->height / 2 - 140, 380,
                 canvas->foot > 0 ? 190 : 280};
    float x = panel.x + panel.width / 2;
    TextStyle plain = {15, FAINT_INK, ALIGN_CENTRE, .most_width = 350};
    canvas_box(canvas, panel, 16, faded(PANEL, 1.25f));
    canvas_text(canvas, v2(x, panel.y + 34), plain, "%s", map->name);
    canvas_text(canvas, v2(x, panel.y + 76),
                (TextStyle){36, moves <= map->par ? GOLD : INK, ALIGN_CENTRE, true},
                moves <= map->par ? "★ Perfect!" : "Solved!");
    canvas_text(canvas, v2(x, panel.y + 126), (TextStyle){20, INK, ALIGN_CENTRE}, "%d move%s%s%.0d",
                moves, plural_ending(moves), map->par ? " · par " : "", map->par);
    if (play->win.value && play->win.before) {
        canvas_text(canvas, v2(x, panel.y + 160), plain,
                    play->win.value < play->win.before ? "Saved. Your best was %d"
                                                       : "Saved. Your best is %d",
                    play->win.before);
    } else {
        canvas_text(canvas, v2(x, panel.y + 160), plain, play->win.value ? "Saved" : " ");
    }
    if (canvas->foot > 0) {
        return;
    }
    canvas_text(canvas, v2(x, panel.y + 212), (TextStyle){18, INK, ALIGN_CENTRE, true},
                "%s  next quest", play->context->controls.on_pad ? "A" : "Enter");
    canvas_text(canvas, v2(x, panel.y + 246), plain, "%s  try again     Esc  menu",
                controls_label(&play->context->controls, ACTION_RESTART).text);
}

static void draw_progress(const PlayScreen *play, Nanos now) {
    const Connection *connection = play->connection;
    const Session *session = connection->session;
    Canvas *canvas = &play->context->canvas;
    float busy = 2 + (float)(now / MILLISECOND % 600000) / 1000;
    if (session && session->state != SESSION_CONNECTING) {
        hud_draw_notice(canvas, "Loading the map…",
                        session->document.size
                            ? path_of("%zu kB so far", session->document.size / 1000).text
                            : "",
                        busy);
    } else if (play_request_is_local(&connection->request)) {
        hud_draw_notice(canvas, "Starting…", "", busy);
    } else {
        hud_draw_notice(canvas, session ? "Connecting…" : "Looking up…",
                        connection->request.server.text, busy);
    }
    hud_draw_hint(canvas,
                  canvas->foot > 0                 ? "Tap to cancel"
                  : play->context->controls.on_pad ? "B or click  cancel"
                                                   : "Esc or click  cancel",
                  1);
}

static void draw_why_unrated(const PlayScreen *play) {
    const Match *match = play->match_view.scene->match;
    int people = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        people += match->players[seat].present && !match->players[seat].profile.bot;
    }
    const Session *session = play->connection->session;
    bool is_private = session_arena_code(session)[0] || room_has_lobby(session->room);
    bool has_options = match_options_any(match->options);
    if (match_rules(match)->ranked && (people < 2 || is_private || has_options)) {
        Canvas *canvas = &play->context->canvas;
        canvas_text(canvas, v2(canvas->width / 2, canvas_is_narrow(canvas) ? 158 : 72),
                    (TextStyle){13, FAINT_INK, ALIGN_CENTRE, .backed = true},
                    has_options ? "Unrated: this arena has options on"
                                : (is_private ? "Unrated: this arena is private"
                                              : "Unrated until another person plays"));
    }
}

static Box join_button(const Canvas *canvas) {
    return (Box){canvas->width / 2 - 90,
                 canvas->height - 112 - (canvas_is_narrow(canvas) ? canvas->foot : 0), 180, 48};
}

bool play_status_is_on_join_button(const PlayScreen *play, int x, int y) {
    const Canvas *canvas = &play->context->canvas;

    Box box = join_button(canvas);
    vec2s at =
        scale2(v2((float)x, (float)y), canvas->width / window_size(&play->context->window).x);
    return at.x >= box.x && at.x <= box.x + box.width && at.y >= box.y &&
           at.y <= box.y + box.height;
}

static void draw_join_button(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    Box box = join_button(canvas);
    canvas_box(canvas, box, 12, (vec4s){{0.2f, 0.45f, 0.16f, 0.95f}});
    canvas_text(canvas, v2(box.x + box.width / 2, box.y + box.height / 2),
                (TextStyle){19, INK, ALIGN_CENTRE, true}, canvas->foot > 0 ? "Join" : "Join  (%s)",
                controls_label(&play->context->controls, ACTION_BOOST).text);
}

static Path invitation_of(const PlayScreen *play) {
    const char *code = session_arena_code(play->connection->session);
    const char *address = play->context->own_address.text;
    if (play->connection->request.open_to_lan && address[0]) {
        return path_of("Friends join at %s%s%s", address, code[0] ? ", with code " : "", code);
    }
    return path_of("%s%s", code[0] ? "Code for friends: " : "", code);
}

void play_status_draw(const PlayScreen *play, Nanos now) {
    Canvas *canvas = &play->context->canvas;
    const Session *session = play->connection->session;
    const Scene *scene = play->match_view.scene;
    if (!scene) {
        draw_progress(play, now);
        return;
    }
    if (session->rejoin_deadline) {
        hud_draw_notice(
            canvas, session->awaits_restart ? "The server is stopping…" : "Reconnecting…",
            session->awaits_restart
                ? "If it starts again soon, you will rejoin."
                : "The connection was lost. Your seat and score are kept for half a minute.",
            glm_clamp_zo((float)(session->rejoin_deadline - now) / SECOND / REJOIN_SECONDS));
    } else if (scene->match->playing) {
        if (play_screen_teaches(play)) {
            lesson_view_draw(&play->lessons, play->context, scene);
        } else {
            draw_keys(play);
        }
        if (match_is_quest(scene->match)) {
            draw_quest_note(play);
        }
        countdown_draw(&play->countdown, canvas);
    } else if (match_is_quest(scene->match)) {
        draw_win(play);
    } else if (room_has_lobby(session->room) && !play->is_starting) {
        tally_draw_panel(
            canvas, session->room,
            session->room->own.host ? "To change anything, go to the lobby from the menu." : "");
    }
    if (play_screen_can_join(play)) {
        draw_join_button(play);
    }
    if (session->state == SESSION_PLAYING && !play_screen_can_pause(play)) {
        hud_draw_connection(canvas, (int)(session->clock.round_trip / MILLISECOND),
                            (int)lround(100 * session->clock.loss),
                            play->first ? "" : invitation_of(play).text);
        draw_why_unrated(play);
    }
    chat_box_draw(&play->chat, canvas, now);
    if (canvas->foot > 0) {
        play_buttons_draw(play);
    }
}
