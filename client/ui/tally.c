#include "ui/tally.h"

#include "base/numbers.h"
#include "system/files.h"
#include "ui/standings.h"

#include <string.h>

enum { PANEL_ROWS = 6 };

void tally_draw_panel(Canvas *canvas, const Room *room, const char *note) {
    bool small = canvas_is_small(canvas);
    int rows = min_int(room->tally_count, PANEL_ROWS);
    float width = small ? 146 : 250;
    Box panel = {canvas->width - width - (small ? 6 : 24), 0, width,
                 26 * (float)rows + (note[0] ? 100 : 58)};
    panel.y = canvas->height - canvas->foot - panel.height - 24;
    canvas_box(canvas, panel, 16, faded(PANEL, 1.25f));
    canvas_text(canvas, v2(panel.x + 14, panel.y + 24), (TextStyle){17, GOLD, .bold = true},
                room->first_to ? "First to %d" : "Wins", room->first_to);
    for (int i = 0; i < rows; i++) {
        const RoomTallyLine *line = &room->tally[i];
        float y = panel.y + 56 + 26 * (float)i;
        canvas_text(canvas, v2(panel.x + 14, y),
                    (TextStyle){15, colour_for_screen(snake_colour(line->profile.colour), 1),
                                .most_width = width - 56},
                    "%s", line->profile.name);
        canvas_text(canvas, v2(panel.x + width - 14, y), (TextStyle){15, INK, ALIGN_RIGHT, true},
                    "%d", line->wins);
    }
    canvas_prose(canvas, v2(panel.x + 14, panel.y + 60 + 26 * (float)rows),
                 (TextStyle){13, FAINT_INK, .most_width = width - 28}, note);
}

float tally_draw_podium(Canvas *canvas, const Room *room, Box space) {
    int place = 0;
    int champions = 0;
    for (int i = 0; i < room->tally_count; i++) {
        champions += room->tally[i].wins == room->tally[0].wins;
    }
    float middle = space.x + space.width / 2;
    canvas_text(canvas, v2(middle, space.y + 14),
                (TextStyle){20, GOLD, ALIGN_CENTRE, true, space.width},
                champions > 2 ? "%s and team win the match"
                              : (champions == 2 ? "%s and %s win the match" : "%s wins the match"),
                room->tally[0].profile.name, room->tally[1].profile.name);
    for (int i = 0; i < min_int(room->tally_count, PODIUM_STEPS); i++) {
        const RoomTallyLine *line = &room->tally[i];
        place = line->wins == room->tally[place].wins &&
                        (place == 0 || line->points == room->tally[place].points)
                    ? place
                    : i;
        standings_draw_step(canvas, v2(middle, space.y + 160), i, place, &line->profile,
                            colour_for_screen(snake_colour(line->profile.colour), 1),
                            line->profile.name);
    }
    return 172;
}

int tally_wins_of(const Room *room, const char *name) {
    for (int i = 0; i < room->tally_count; i++) {
        if (strcmp(room->tally[i].profile.name, name) == 0) {
            return room->tally[i].wins;
        }
    }
    return 0;
}
