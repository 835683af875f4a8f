#include "ui/shares.h"

#include "base/numbers.h"

// Each part of the bar costs a draw call, and a thinner one could not be seen.
static const float LEAST_SHARE = 0.004f;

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
Text share_in_words(int cells, int floor_cells) {
    double percent = 100.0 * cells / max_int(floor_cells, 1);
    return text_of("%.*f%%", cells > 0 && percent < 9.95 ? 1 : 0, percent);
}

Text shares_of_side(const Shares *shares, const Match *match, int seat) {
    int cells = 0;
    for (int other = 0; other < seats_of(match); other++) {
        if (world_are_allies(&match->world, other, seat)) {
            cells += shares->cells[other];
        }
    }
    return share_in_words(cells, shares->floor_cells);
}

static BarPart part_of_side(const Shares *shares, const Match *match, int seat) {
    float cells = 0;
    for (int other = 0; other < seats_of(match); other++) {
        if (world_are_allies(&match->world, other, seat)) {
            cells += shares->bar_cells[other];
        }
    }
    return (BarPart){cells / (float)max_int(shares->floor_cells, 1),
                     colour_for_screen(land_ink(player_colour(match, seat)), 1)};
}

static bool leads_side(const Match *match, int seat) {
    for (int other = 0; other < seat && match->options.teams; other++) {
        if (match->players[other].present && world_are_allies(&match->world, other, seat)) {
            return false;
        }
    }
    return match->players[seat].present;
}

ShareBar share_bar_of(const Shares *shares, const Match *match, int own) {
    ShareBar bar = {0};
    if (!shares_are_known(shares)) {
        return bar;
    }
    if (own != SNAKE_NONE) {
        bar.own = part_of_side(shares, match, own);
    }
    for (int seat = 0; seat < seats_of(match) && bar.other_count < MOST_BAR_PARTS; seat++) {
        if (!leads_side(match, seat) ||
            (own != SNAKE_NONE && world_are_allies(&match->world, own, seat))) {
            continue;
        }
        BarPart part = part_of_side(shares, match, seat);
        if (part.share >= LEAST_SHARE) {
            bar.others[bar.other_count++] = part;
        }
    }
    return bar;
}

void share_bar_draw(const ShareBar *bar, Canvas *canvas, Box box) {
    Box rest = box;
    if (bar->own.colour.w > 0) {
        canvas_edged_box(canvas, cut_left(&rest, fmaxf(bar->own.share * box.width, 6), 0), 2,
                         bar->own.colour, 1.5f, INK);
        rest = box_inset(rest, 0, 0.2f * box.height);
    }
    for (const BarPart *part = bar->others; part < bar->others + bar->other_count; part++) {
        canvas_edged_box(canvas, cut_left(&rest, part->share * box.width, 0), 0, part->colour, 0.5f,
                         FAINT_INK);
    }
    canvas_edged_box(canvas, rest, 0, PANEL, 0.5f, FAINT_INK);
}
