#include "ui/shares.h"

#include "base/numbers.h"

// Each part of the bar costs a draw call, and a thinner one could not be seen.
static const float LEAST_PART_WIDTH = 3;

static int count_floor(const Map *map) {
    int count = 0;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (!tile_is_solid(map->tiles[cell])) {
            count++;
        }
    }
    return count;
}

static int seats_of(const Match *match) {
    return min_int(match->world.snake_capacity, MOST_SEATS_WITH_LAND);
}

void shares_note_snapshot(Shares *shares, const Match *match) {
    // The next round's map comes during the results.
    if (!match->playing && !shares->playing && match->round == shares->round && match->world.land) {
        shares->is_painted = false;
        return;
    }
    *shares = (Shares){0};
    shares_note_tick(shares, match);
    shares_ease(shares, INFINITY);
}

void shares_note_tick(Shares *shares, const Match *match) {
    const Land *land = match->world.land;
    if (!land) {
        return;
    }
    if (match->playing && !shares->playing) {
        *shares =
            (Shares){.floor_cells = count_floor(&match->world.space->map), .is_painted = true};
    }
    shares->round = match->round;
    shares->playing = match->playing;
    for (int seat = 0; seat < seats_of(match); seat++) {
        if (match->playing || !match->players[seat].present) {
            shares->cells[seat] = land->holdings[seat].count;
        }
    }
}

void shares_ease(Shares *shares, float seconds) {
    float step = ease_share(8, seconds);
    for (int seat = 0; seat < MOST_SEATS_WITH_LAND; seat++) {
        shares->bar_cells[seat] =
            glm_lerp(shares->bar_cells[seat], (float)shares->cells[seat], step);
    }
}

// A small share has a decimal place, or the first loops would seem to earn nothing.
static Text percentage(const Shares *shares, int cells) {
    double percent = 100.0 * cells / max_int(shares->floor_cells, 1);
    return text_of("%.*f%%", cells > 0 && percent < 9.95 ? 1 : 0, percent);
}

Text shares_of_seat(const Shares *shares, int seat) {
    return percentage(shares, seat < MOST_SEATS_WITH_LAND ? shares->cells[seat] : 0);
}

Text shares_of_side(const Shares *shares, const Match *match, int seat) {
    int cells = 0;
    for (int other = 0; other < seats_of(match); other++) {
        if (world_are_allies(&match->world, other, seat)) {
            cells += shares->cells[other];
        }
    }
    return percentage(shares, cells);
}

static float width_of_side(const Shares *shares, const Match *match, int seat, float bar_width) {
    float cells = 0;
    for (int other = 0; other < seats_of(match); other++) {
        if (world_are_allies(&match->world, other, seat)) {
            cells += shares->bar_cells[other];
        }
    }
    return bar_width * cells / (float)max_int(shares->floor_cells, 1);
}

static bool leads_side(const Match *match, int seat) {
    for (int other = 0; other < seat && match->options.teams; other++) {
        if (match->players[other].present && world_are_allies(&match->world, other, seat)) {
            return false;
        }
    }
    return match->players[seat].present;
}

void shares_draw_bar(const Shares *shares, Canvas *canvas, Box bar, const Match *match, int own) {
    Box others = bar;
    Box own_part = {0};
    if (own != SNAKE_NONE) {
        own_part = cut_left(&others, fmaxf(width_of_side(shares, match, own, bar.width), 6), 0);
    }
    others = box_inset(others, 0, own == SNAKE_NONE ? 0 : 0.2f * bar.height);
    canvas_edged_box(canvas, others, 0, PANEL, 0.5f, FAINT_INK);
    for (int seat = 0; seat < seats_of(match); seat++) {
        if (!leads_side(match, seat) ||
            (own != SNAKE_NONE && world_are_allies(&match->world, own, seat))) {
            continue;
        }
        float width = width_of_side(shares, match, seat, bar.width);
        if (width >= LEAST_PART_WIDTH) {
            canvas_edged_box(canvas, cut_left(&others, width, 0), 0,
                             colour_for_screen(player_colour(match, seat), 1), 0.5f, FAINT_INK);
        }
    }
    if (own != SNAKE_NONE) {
        canvas_edged_box(canvas, own_part, 2, colour_for_screen(player_colour(match, own), 1), 1.5f,
                         INK);
    }
}
