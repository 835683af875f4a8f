#include "menu/quest_tile.h"

#include "system/translate.h"
#include "ui/pieces.h"

static const float STAMP_RADIUS = 11;

typedef struct {
    Text text;
    TextStyle style;
} Progress;

static Progress progress_of(const ListedQuest *quest) {
    TextStyle style = centred(small_text());
    Text text = {0};
    if (listed_quest_is_perfect(quest)) {
        style = in_bold(in_colour(style, GOLD));
        text = text_of(ngettext("★ %d move", "★ %d moves", quest->moves), quest->moves);
    } else if (quest->moves && quest->helped) {
        style.colour = ACCENT;
        text = text_of(_("✓ with help"));
    } else if (quest->moves) {
        style = in_bold(in_colour(style, ACCENT));
        text = text_of(ngettext("✓ %d move", "✓ %d moves", quest->moves), quest->moves);
    } else if (quest->has_checkpoint) {
        style.colour = INK;
        text = text_of(_("At the flag"));
    } else if (quest->par) {
        // Translators: The quest has two snakes. There is room for about 16 letters.
        text = text_of(quest->snakes > 1 ? _("par %d · for two") : _("par %d"), quest->par);
    }
    return (Progress){text, style};
}

const char *standing_words(bool is_solved, bool was_helped, bool is_perfect) {
    if (!is_solved) {
        return C_("puzzle", "Not solved");
    }
    if (was_helped) {
        return C_("puzzle", "Solved with help");
    }
    return is_perfect ? C_("puzzle", "Solved perfectly") : C_("puzzle", "Solved");
}

void quest_tile_tell_standing(const Canvas *canvas, Box box, const ListedQuest *quest) {
    canvas_tell(canvas, box,
                standing_words(quest->moves > 0, quest->helped, listed_quest_is_perfect(quest)));
}

// The stamp of a win with help is hollow.
void quest_tile_draw_stamp(Canvas *canvas, vec2s at, const ListedQuest *quest) {
    canvas_disc(canvas, at, STAMP_RADIUS + 1.5f, PANEL);
    if (listed_quest_is_perfect(quest)) {
        canvas_disc(canvas, at, STAMP_RADIUS, shown(item_colour(ITEM_FOOD)));
        canvas_sign(canvas, at, 15, INK, "★");
    } else if (quest->helped) {
        canvas_ring(canvas, at, STAMP_RADIUS, 1.5f, ACCENT);
        canvas_sign(canvas, at, 13, ACCENT, "✓");
    } else {
        canvas_disc(canvas, at, STAMP_RADIUS, ACCENT);
        canvas_sign(canvas, at, 14, PANEL, "✓");
    }
}

static void draw_next_tag(Canvas *canvas, vec2s at) {
    const char *word = C_("quest", "Next");
    float width =
        fmaxf(44, canvas_text_width(canvas, (TextStyle){.size = 13, .bold = true}, word) + 12);
    at.x -= (width - 44) / 2;
    canvas_scrap(canvas,
                 (Scrap){.middle = at, .size = v2(width, 20), .radius = 4, .colour = PAPER_BACK});
    canvas_sign(canvas, at, 13, INK, word);
}

static TextStyle name_style(void) {
    return centred(in_colour(small_text(), INK));
}

float quest_tile_least_width(Canvas *canvas, const ListedQuest *quest) {
    return canvas_least_width(canvas, name_style(), translated_map_text(quest->name)) + GAP + 1;
}

bool quest_tile_run(Form *form, Box box, const ListedQuest *quest, const MapPicture *picture) {
    Canvas *canvas = form->canvas;
    const char *name = translated_map_text(quest->name);
    bool chosen = form_tile(form, box, name);
    quest_tile_tell_standing(canvas, box, quest);
    if (quest->is_suggested) {
        canvas_tell(canvas, box, C_("puzzle", "Suggested next"));
    }
    vec4s paper = PANEL;
    paper.w = 1;
    canvas_edged_box(canvas, box, CORNER_RADIUS, paper, quest->is_suggested ? 2.5f : 0.5f,
                     quest->is_suggested ? PAPER_BACK : CREASE);
    Box inside = box_inset(box, 0.5f * GAP, 0.75f * GAP);
    Progress progress = progress_of(quest);
    float height = canvas_label_height(canvas, inside.width, progress.style, progress.text.text);
    Box last_row = cut_bottom(&inside, height, 0);
    cut_bottom_label(canvas, &inside, name_style(), name);
    canvas_label(canvas, last_row, progress.style, "%s", progress.text.text);
    inside = box_inset(inside, 0, 0.5f * GAP);
    if (picture) {
        map_picture_draw(canvas, box_inset(inside, 0.5f * GAP, 0), picture);
    } else {
        canvas_sign(canvas, box_middle(inside), 40, CREASE, "?");
    }
    if (quest->moves) {
        quest_tile_draw_stamp(canvas, v2(box.x + box.width - 7, box.y + 4), quest);
    } else if (quest->is_suggested) {
        draw_next_tag(canvas, v2(box.x + box.width - 20, box.y));
    }
    return chosen;
}
