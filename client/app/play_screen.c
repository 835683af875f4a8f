#include "app/play_screen.h"

#include <string.h>

static const float HINT_SECONDS = 12;
// A key is read up to a frame after the picture that it answers. More lead than this would hurt
// more than a late turn does.
static const float MOST_EXTRA_LEAD_SECONDS = 0.06f;

static bool handle_event(Screen *self, const SDL_Event *event, Nanos now) {
    PlayScreen *play = (PlayScreen *)self;
    if (event->type != SDL_KEYDOWN || event->key.repeat) {
        return false;
    }
    switch (event->key.keysym.scancode) {
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_A:
        session_turn(play->session, TURN_LEFT, now);
        return true;
    case SDL_SCANCODE_RIGHT:
    case SDL_SCANCODE_D:
        session_turn(play->session, TURN_RIGHT, now);
        return true;
    default:
        return false;
    }
}

static void note_tick(void *context, const Match *match) {
    (void)match;
    PlayScreen *play = context;
    stage_note_tick(&play->stage, &play->session->replica);
}

static void advance(PlayScreen *play, const Uint8 *keys, Nanos now, float seconds) {
    Session *session = play->session;
    play->frame_seconds = glm_lerp(play->frame_seconds, seconds, 0.05f);
    session->extra_lead = (Nanos)(fminf(play->frame_seconds, MOST_EXTRA_LEAD_SECONDS) * SECOND);
    if (!play->given->autopilot) {
        session_boost(session,
                      keys[SDL_SCANCODE_SPACE] || keys[SDL_SCANCODE_UP] || keys[SDL_SCANCODE_W],
                      now);
    }
    local_server_drain(play->local_server);
    session_update(session, now);
    if (play->given->autopilot) {
        autopilot_steer(&play->pilot, &play->mind, session, now);
    }
    stage_follow(&play->stage, &session->replica);
    play->screen.started |= session->state == SESSION_PLAYING;
    play->screen.failed = session->state == SESSION_ENDED;
    play->screen.failure = session->ending;
}

static void draw_status(PlayScreen *play) {
    Canvas *canvas = play->stage.canvas;
    const Session *session = play->session;
    if (session->state == SESSION_ENDED) {
        hud_draw_notice(canvas, play->screen.started ? "Disconnected" : "Cannot join",
                        session->ending.text);
        hud_draw_hint(canvas, "Esc  quit", 1);
    } else if (!play->stage.scene) {
        hud_draw_notice(
            canvas, session->state == SESSION_CONNECTING ? "Connecting…" : "Loading the map…", "");
    } else {
        hud_draw_hint(canvas, "← →  turn      Space  boost      Tab  zoom out",
                      glm_clamp_zo(HINT_SECONDS - (float)play->stage.scene->clock));
    }
}

static void draw(Screen *self, const Target *target, Nanos now, float seconds) {
    PlayScreen *play = (PlayScreen *)self;
    const Session *session = play->session;
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    advance(play, keys, now, seconds);
    SceneMoment moment = {.followed = session->seat,
                          .player_time = sync_clock_player_time(&session->clock),
                          .confirmed_time = sync_clock_confirmed_time(&session->clock),
                          .zoomed_out = keys[SDL_SCANCODE_TAB],
                          .seconds = seconds};
    if (session->state != SESSION_PLAYING) {
        moment.player_time = moment.confirmed_time = (double)session->replica.match.world.tick;
    }
    Forecast next;
    if (session->prediction.alive) {
        next = prediction_next_step(&session->prediction);
        moment.predicted = &session->prediction.now;
        moment.predicted_next = &next;
    }
    stage_draw(&play->stage, &moment, session->seat, target);
    draw_status(play);
}

static void report(const Screen *self, json_t *result) {
    const Session *session = ((const PlayScreen *)self)->session;
    json_object_update_new(result, json_pack("{si si si}", "desyncs", session->desyncs, "turns",
                                             session->prediction.turns, "turns_on_cell",
                                             session->prediction.turns_on_cell));
}

void play_screen_init(PlayScreen *play, Transport *transport, const LocalServer *local_server,
                      Stage stage, const Arguments *given) {
    *play = (PlayScreen){.screen = {handle_event, draw, report},
                         .given = given,
                         .local_server = local_server,
                         .stage = stage,
                         .mind = {.random = {(uint64_t)clock_now()}}};
    SessionOptions options = {.on_tick = note_tick, .context = play};
    memcpy(options.name, given->name, sizeof options.name);
    play->session = session_create(transport, &options, clock_now());
}

void play_screen_free(PlayScreen *play) {
    stage_free(&play->stage);
    session_destroy(play->session);
    mind_free(&play->mind);
}
