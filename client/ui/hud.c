#include "ui/hud.h"

#include "scene/palette.h"
#include "ui/labels.h"
#include "ui/minimap.h"
#include "ui/standings.h"

#include <stdarg.h>

static const float NEWS_SECONDS = 2.4f;
static const vec4s ALARM = {{1, 0.5f, 0.45f, 1}};

void hud_announce(Hud *hud, const Scene *scene, vec4s colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(hud->news, sizeof hud->news, format, arguments);
    va_end(arguments);
    hud->news_colour = colour;
    hud->news_time = scene->clock;
}

static void announce_death(Hud *hud, const Scene *scene, const Step *step) {
    const char *killer =
        step->killer == SNAKE_NONE ? NULL : scene->match->players[step->killer].profile.name;
    if (killer) {
        hud_announce(hud, scene, ALARM,
                     step->death == DEATH_BODY ? "Ran into %s" : "Head-on with %s, who was longer",
                     killer);
    } else {
        hud_announce(hud, scene, ALARM, "%s",
                     step->death == DEATH_WALL
                         ? "Crashed"
                         : (step->death == DEATH_SELF ? "Bit own tail" : "Head-on tie"));
    }
}

void hud_note_tick(Hud *hud, const Scene *scene) {
    const World *world = &scene->match->world;
    if (world->fold.started == world->tick) {
        hud_announce(hud, scene, colour_for_screen(surface_colour(world->fold.to), 1),
                     "Folding: %s", surface_title(world->fold.to));
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death != DEATH_NONE && step->snake == scene->followed) {
            announce_death(hud, scene, step);
            return;
        }
        if (step->killer != SNAKE_NONE && step->killer == scene->followed) {
            hud_announce(hud, scene, colour_for_screen(food_colour(), 1), "Caught %s  +%d",
                         scene->match->players[step->snake].profile.name, KILL_POINTS);
        }
    }
}

static void draw_pill(Canvas *canvas, float y, TextStyle style, const char *text) {
    style.most_width = canvas->width - 80;
    float width = canvas_text_width(canvas, style, text) + 1.8f * style.size;
    float height = 2 * style.size;
    canvas_box(canvas, (Box){(canvas->width - width) / 2, y - height / 2, width, height},
               height / 2, faded(PANEL, style.colour.w));
    canvas_text(canvas, v2(canvas->width / 2, y), style, "%s", text);
}

static void draw_score(Canvas *canvas, const Match *match, int seat) {
    const Player *player = &match->players[seat];
    const Snake *snake = &match->world.snakes[seat];
    int length = snake_length(snake);
    canvas_box(canvas, (Box){16, 16, 196, 78}, 12, PANEL);
    float width = canvas_text(
        canvas, v2(30, 44),
        (TextStyle){34, colour_for_screen(snake_colour(player->profile.colour), 1), .bold = true},
        "%d", player->tally.score);
    canvas_text(canvas, v2(38 + width, 51), (TextStyle){13, FAINT_INK}, "points");
    canvas_text(canvas, v2(30, 77), (TextStyle){13, FAINT_INK},
                snake->alive ? "Length %d · %d a bite" : "Get ready…", length,
                match_food_points(length + 1));
}

void hud_draw(const Hud *hud, Canvas *canvas, const Scene *scene, int own, GLuint minimap,
              const Vista *vista) {
    const Match *match = scene->match;
    Tick ticks_left = match->phase_ends - match->world.tick;
    int seconds =
        ticks_left > 0 ? (int)((ticks_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND) : 0;
    if (!match->playing) {
        standings_draw_results(canvas, match, own, seconds);
        return;
    }
    labels_draw(canvas, scene, vista);
    if (scene->followed != SNAKE_NONE) {
        draw_score(canvas, match, scene->followed);
    }
    if (scene->followed != SNAKE_NONE && scene->followed != own) {
        canvas_text(canvas, v2(20, 112), (TextStyle){15, INK, .bold = true, .most_width = 320},
                    "Watching %s", match->players[scene->followed].profile.name);
    }
    char time[32];
    snprintf(time, sizeof time, "%d:%02d", seconds / 60, seconds % 60);
    draw_pill(canvas, 38, (TextStyle){22, seconds <= 10 ? ALARM : INK, ALIGN_CENTRE, true}, time);
    standings_draw_corner(canvas, match, scene->followed);
    minimap_draw(canvas, scene, minimap);
    float fresh = glm_clamp_zo(3 * (NEWS_SECONDS - (float)(scene->clock - hud->news_time)));
    if (hud->news[0] && fresh > 0) {
        draw_pill(canvas, 96, (TextStyle){20, faded(hud->news_colour, fresh), ALIGN_CENTRE, true},
                  hud->news);
    }
}

void hud_draw_hint(Canvas *canvas, const char *text, float strength) {
    if (strength > 0) {
        draw_pill(canvas, canvas->height - 34, (TextStyle){14, faded(INK, strength), ALIGN_CENTRE},
                  text);
    }
}

void hud_draw_notice(Canvas *canvas, const char *title, const char *detail) {
    const float row_height = 24;
    TextStyle style = {16, FAINT_INK, ALIGN_CENTRE, .most_width = 720};
    Paragraph paragraph = canvas_wrap(canvas, style, detail);
    Box panel = {.width = fmaxf(paragraph.width, 300) + 64,
                 .height =
                     76 + row_height * (float)paragraph.count + (paragraph.count ? 10.0f : 0)};
    panel.x = (canvas->width - panel.width) / 2;
    panel.y = (canvas->height - panel.height) / 2;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.3f));
    canvas_text(canvas, v2(canvas->width / 2, panel.y + 38),
                (TextStyle){26, INK, ALIGN_CENTRE, true}, "%s", title);
    canvas_paragraph(canvas, v2(canvas->width / 2, panel.y + 78), style, row_height, &paragraph);
}

void hud_draw_connection(Canvas *canvas, int ping_ms, int loss_percent, const char *code) {
    bool poor = ping_ms >= 200 || loss_percent >= 5;
    // In steps, so that it does not flicker.
    canvas_text(canvas, v2(20, canvas->height - 22), (TextStyle){13, poor ? ALARM : FAINT_INK},
                "%d ms · %d%% loss", (ping_ms + 4) / 5 * 5, loss_percent);
    if (code[0]) {
        canvas_text(canvas, v2(20, canvas->height - 44), (TextStyle){14, INK, .bold = true},
                    "Private: %s", code);
    }
}
