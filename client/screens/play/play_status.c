#include "play/play_status.h"

#include "ui/hud.h"

Text play_status_directions(const PlayScreen *play, bool all_four, const char *meaning) {
    const Controls *controls = &play->context->controls;
    Text keys = text_of("%s ", controls_label(controls, ACTION_LEFT).text);
    if (all_four) {
        text_append(&keys, "%s %s ", controls_label(controls, ACTION_UP).text,
                    controls_label(controls, ACTION_DOWN).text);
    }
    text_append(&keys, "%s  %s", controls_label(controls, ACTION_RIGHT).text, meaning);
    return keys;
}

static void add_label(Text *keys, const char *label, const char *meaning) {
    text_append(keys, "     %s" NO_BREAK NO_BREAK "%s", label, meaning);
}

void play_status_add_key(Text *keys, const PlayScreen *play, Action action, const char *meaning) {
    add_label(keys, controls_label(&play->context->controls, action).text, meaning);
}

void play_status_draw_keys(const PlayScreen *play, Text keys, float opacity) {
    Canvas *canvas = &play->context->canvas;
    const Controls *controls = &play->context->controls;
    add_label(&keys, controls_menu_label(controls), "menu");
    // A touch screen's buttons say what they do, so it needs no line of keys.
    float top = hud_draw_hint(canvas, keys.text, canvas->foot > 0 ? 0 : opacity);
    hud_draw_held_fold(canvas, play->match_view.scene, fminf(top, canvas->height - 44),
                       controls_label(controls, ACTION_FIRE).text);
}

void play_status_draw_watching_keys(const PlayScreen *play) {
    Text keys = {0};
    if (play->connection->session->seat != SNAKE_NONE) {
        bool has_heats = play->match_view.scene->match->world.rules.keeps_tails;
        keys = text_of("You play in the next %s.     ", has_heats ? "heat" : "round");
    }
    text_append(&keys, "%s", play_status_directions(play, false, "choose a snake").text);
    play_status_draw_keys(play, keys, 1);
}

KeyButton play_status_button(const PlayScreen *play, const char *label, Action action) {
    return (KeyButton){label, controls_key(&play->context->controls, action)};
}

static const char *how_to_cancel(const Context *context) {
    if (context->canvas.foot > 0) {
        return "Tap to cancel";
    }
    return context->controls.on_pad ? "B or click  cancel" : "Esc or click  cancel";
}

void play_status_draw_loading(const PlayScreen *play, Nanos now) {
    const Connection *connection = play->connection;
    const Session *session = connection->session;
    Canvas *canvas = &play->context->canvas;
    float busy = 2 + (float)(now / MILLISECOND % 600000) / 1000;
    if (session && session->state != SESSION_CONNECTING) {
        Text so_far = text_of("%zu kB so far", session->document.size / 1000);
        hud_draw_notice(canvas, "Loading the map…", session->document.size ? so_far.text : "",
                        busy);
    } else if (play_request_is_local(&connection->request)) {
        hud_draw_notice(canvas, "Starting…", "", busy);
    } else {
        hud_draw_notice(canvas, session ? "Connecting…" : "Looking up…",
                        connection->request.server.text, busy);
    }
    hud_draw_hint(canvas, how_to_cancel(play->context), 1);
}

void play_status_draw_reconnecting(const PlayScreen *play, Nanos now) {
    const Session *session = play->connection->session;
    Canvas *canvas = &play->context->canvas;
    float left = glm_clamp_zo((float)(session->rejoin_deadline - now) / SECOND / REJOIN_SECONDS);
    if (session->awaits_restart) {
        hud_draw_notice(canvas, "The server is stopping…",
                        "If it starts again soon, you will rejoin.", left);
    } else {
        hud_draw_notice(canvas, "Reconnecting…",
                        "The connection was lost. Your seat and score are kept for half a minute.",
                        left);
    }
}

// Returns NULL if the round is rated, or if its mode never is.
static const char *why_unrated(const Session *session, const Match *match) {
    if (!match_rules(match)->ranked) {
        return NULL;
    }
    if (match_options_any(match->options)) {
        return "Unrated: this arena has options on";
    }
    if (session_arena_code(session)[0] || room_has_lobby(session->room)) {
        return "Unrated: this arena is private";
    }
    int people = 0;
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        if (match->players[seat].present && !match->players[seat].profile.bot) {
            people++;
        }
    }
    return people < 2 ? "Unrated until another person plays" : NULL;
}

static Text invitation_of(const PlayScreen *play) {
    const char *code = session_arena_code(play->connection->session);
    const char *address = play->context->own_address.text;
    if (play->connection->request.open_to_lan && address[0]) {
        return text_of("Friends join at %s%s%s", address, code[0] ? ", with code " : "", code);
    }
    return text_of("%s%s", code[0] ? "Code for friends: " : "", code);
}

void play_status_draw_connection(const PlayScreen *play) {
    const Session *session = play->connection->session;
    Canvas *canvas = &play->context->canvas;
    hud_draw_connection(canvas, (int)(session->clock.round_trip / MILLISECOND),
                        (int)lround(100 * session->clock.loss),
                        play->first ? "" : invitation_of(play).text);
    const char *reason = why_unrated(session, play->match_view.scene->match);
    if (reason) {
        canvas_text(
            canvas, v2(canvas->width / 2, canvas_is_narrow(canvas) ? 158 : 72),
            (TextStyle){.size = 13, .colour = FAINT_INK, .align = ALIGN_CENTRE, .backed = true},
            "%s", reason);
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

void play_status_draw_join_button(const PlayScreen *play) {
    Canvas *canvas = &play->context->canvas;
    Box box = join_button(canvas);
    canvas_box(canvas, box, 12, (vec4s){{0.2f, 0.45f, 0.16f, 0.95f}});
    canvas_text(canvas, v2(box.x + box.width / 2, box.y + box.height / 2),
                (TextStyle){.size = 19, .colour = INK, .align = ALIGN_CENTRE, .bold = true},
                canvas->foot > 0 ? "Join" : "Join  (%s)",
                controls_label(&play->context->controls, ACTION_BOOST).text);
}
