#include "app/play_screen.h"

#include "base/alloc.h"
#include "session/autopilot.h"
#include "system/log.h"
#include "ui/chat_box.h"

static const float HINT_SECONDS = 12;
// A key is read up to a frame after the picture that it answers. More lead than this would hurt
// more than a late turn does.
static const float MOST_EXTRA_LEAD_SECONDS = 0.035f;

typedef struct {
    Screen screen;
    Visit *visit;
    Session *session;
    Stage stage;
    ChatBox chat;
    // A spectator's choice of snake.
    int watched;
    bool autopilot;
    Autopilot pilot;
    Mind mind;
    float frame_seconds;
} PlayScreen;

static void steer(PlayScreen *play, Turn turn, Nanos now) {
    const Replica *replica = &play->session->replica;
    if (play->session->seat != SNAKE_NONE) {
        session_turn(play->session, turn, now);
    } else if (replica->has_match) {
        play->watched =
            stage_next_snake(&replica->match, play->watched, turn == TURN_LEFT ? -1 : 1);
    }
}

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    PlayScreen *play = (PlayScreen *)self;
    ChatInput input =
        visit_is_solo(play->visit) ? CHAT_IGNORED : chat_box_handle_event(&play->chat, event, now);
    if (input == CHAT_SUBMITTED && !session_say(play->session, play->chat.draft)) {
        chat_log_note(&play->chat.log, now, "Not connected, so this was not sent: %s",
                      play->chat.draft);
    }
    if (input != CHAT_IGNORED || event->type != SDL_KEYDOWN || event->key.repeat) {
        return input != CHAT_IGNORED;
    }
    switch (event->key.keysym.scancode) {
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_A:
        steer(play, TURN_LEFT, now);
        return true;
    case SDL_SCANCODE_RIGHT:
    case SDL_SCANCODE_D:
        steer(play, TURN_RIGHT, now);
        return true;
    default:
        return stage_handle_event(&play->stage, event);
    }
}

static void note_snapshot(void *context, const Replica *replica, int seat) {
    own_replay_note_snapshot(&((PlayScreen *)context)->visit->replay, replica, seat);
}

static void note_tick(void *context, const Replica *replica) {
    PlayScreen *play = context;
    stage_note_tick(&play->stage, replica);
    own_replay_note_tick(&play->visit->replay, replica);
}

static void advance(PlayScreen *play, const Uint8 *keys, Nanos now, float seconds) {
    Session *session = play->session;
    play->frame_seconds = glm_lerp(play->frame_seconds, seconds, 0.05f);
    session->extra_lead = (Nanos)(fminf(play->frame_seconds, MOST_EXTRA_LEAD_SECONDS) * SECOND);
    if (!play->autopilot) {
        bool letters = !play->chat.typing && (keys[SDL_SCANCODE_SPACE] || keys[SDL_SCANCODE_W]);
        session_boost(session, letters || keys[SDL_SCANCODE_UP], now);
    }
    local_server_drain(&play->visit->local_server);
    session_update(session, now);
    if (play->autopilot) {
        autopilot_steer(&play->pilot, &play->mind, session, now);
    }
    stage_follow(&play->stage, &session->replica);
    if (session->replica.has_match) {
        play->watched = stage_next_snake(&session->replica.match, play->watched, 0);
    }
    if (!play->screen.started && session->state == SESSION_PLAYING &&
        session_arena_code(session)[0]) {
        log_line("this private arena's code is %s", session_arena_code(session));
    }
    play->screen.started |= session->state == SESSION_PLAYING;
    play->screen.failed = session->state == SESSION_ENDED;
    play->screen.failure = session->ending;
}

static void draw_help(PlayScreen *play) {
    bool watching = play->session->seat == SNAKE_NONE;
    char hint[160];
    snprintf(hint, sizeof hint, "%s      Tab  zoom out      V  view      L  lens%s",
             watching ? "← →  choose a snake" : "← →  turn      Space  boost",
             visit_is_solo(play->visit) ? "" : "      Enter  chat");
    hud_draw_hint(play->stage.canvas, hint,
                  watching ? 1 : glm_clamp_zo(HINT_SECONDS - (float)play->stage.scene->clock));
}

static void draw_status(PlayScreen *play, Nanos now) {
    Canvas *canvas = play->stage.canvas;
    const Session *session = play->session;
    if (session->state == SESSION_ENDED) {
        hud_draw_notice(canvas, play->screen.started ? "Disconnected" : "Cannot join",
                        session->ending.text);
        hud_draw_hint(canvas, "Esc  quit", 1);
    } else if (session->rejoin_deadline) {
        hud_draw_notice(canvas, "Reconnecting…",
                        "The connection was lost. Your seat and score are kept for half a minute.");
    } else if (!play->stage.scene) {
        hud_draw_notice(
            canvas, session->state == SESSION_CONNECTING ? "Connecting…" : "Loading the map…", "");
    } else {
        draw_help(play);
    }
    if (session->state == SESSION_PLAYING && !visit_is_solo(play->visit)) {
        hud_draw_connection(canvas, (int)(session->clock.round_trip / MILLISECOND),
                            (int)lround(100 * session->clock.loss), session_arena_code(session));
    }
    chat_box_draw(&play->chat, canvas, now);
}

static void draw(Screen *self, const Target *target, Nanos now, float seconds) {
    PlayScreen *play = (PlayScreen *)self;
    const Session *session = play->session;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    advance(play, keys, now, seconds);
    SceneMoment moment = {.followed = session->seat == SNAKE_NONE ? play->watched : session->seat,
                          .player_time = sync_clock_player_time(&session->clock),
                          .confirmed_time = sync_clock_confirmed_time(&session->clock),
                          .zoomed_out = keys[SDL_SCANCODE_TAB],
                          .seconds = seconds,
                          .pace = 1};
    if (session->state != SESSION_PLAYING) {
        moment.confirmed_time = (double)session->replica.match.world.tick;
    }
    // With no snake to steer there is nothing to be early for.
    if (session->state != SESSION_PLAYING || session->seat == SNAKE_NONE) {
        moment.player_time = moment.confirmed_time;
    }
    Forecast next;
    if (session->prediction.alive) {
        next = prediction_next_step(&session->prediction);
        moment.predicted = &session->prediction.now;
        moment.predicted_next = &next;
    }
    stage_draw(&play->stage, &moment, session->seat, target);
    draw_status(play, now);
}

static void report(const Screen *self, json_t *result) {
    const Session *session = ((const PlayScreen *)self)->session;
    json_object_update_new(result, json_pack("{si si si}", "desyncs", session->desyncs, "turns",
                                             session->prediction.turns, "turns_on_cell",
                                             session->prediction.turns_on_cell));
    const Stage *stage = &((const PlayScreen *)self)->stage;
    if (stage->scene) {
        json_object_update_new(result, json_pack("{ss ss}", "view", VIEW_NAMES[stage->scene->view],
                                                 "lens", LENS_NAMES[stage->lens]));
    }
}

static void destroy(Screen *self) {
    PlayScreen *play = (PlayScreen *)self;
    stage_free(&play->stage);
    session_destroy(play->session);
    mind_free(&play->mind);
    free(play);
}

Screen *play_screen_create(Visit *visit, Stage stage, bool autopilot, Error *error) {
    Transport *transport = visit_dial(visit, error);
    if (!transport) {
        return NULL;
    }
    PlayScreen *play = alloc_zeroed(1, sizeof *play);
    play->screen = (Screen){handle_event, draw, report, destroy};
    play->visit = visit;
    play->stage = stage;
    play->watched = SNAKE_NONE;
    play->autopilot = autopilot;
    play->mind.random.state = (uint64_t)clock_now();
    SessionOptions options = {visit->hello,    visit_is_solo(visit) ? NULL : visit->map_cache.text,
                              &play->chat.log, note_snapshot,
                              note_tick,       play};
    play->session = session_create(transport, &options, clock_now());
    return &play->screen;
}
