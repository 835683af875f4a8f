#include "ui/event_feed.h"

#include "config/room_settings.h"

#include "scene/palette.h"
#include "ui/hud.h"

#include <string.h>

static const float BANNER_SECONDS = 3.2f;
static const float READING_SECONDS_PER_LETTER = 0.07f;
static const float FEED_SECONDS = 6;
static const float NOTICE_SECONDS = 7;
static const float DEATH_SECONDS = 4;

static const struct {
    const char *name;
    const char *effect;
} FOLDS[TOPOLOGY_COUNT] = {
    {"a plane", "The edges close, and lead nowhere"},
    {"a sphere", "Each edge zips to itself: leave by one, and you come back by it"},
    {"a torus", "Each edge leads to the opposite one"},
    {"a Klein bottle", "Opposite edges join, and west to east mirrors you"},
    {"a projective plane", "Opposite edges join, and every crossing mirrors you"},
};

// A capture of fewer cells is plain to see, and happens too often to be told.
enum { OWN_CAPTURE_TOLD = 30, RIVAL_CAPTURE_TOLD = 80 };

static FeedItem item_of(const Scene *scene, vec4s colour, const char *title, const char *detail) {
    FeedItem item = {.colour = colour, .time = scene->clock};
    snprintf(item.title, sizeof item.title, "%s", title);
    snprintf(item.detail, sizeof item.detail, "%s", detail);
    return item;
}

static void push_front(FeedItem *items, size_t count, FeedItem item) {
    memmove(items + 1, items, (count - 1) * sizeof item);
    items[0] = item;
}

void event_feed_start(EventFeed *feed, const Scene *scene) {
    *feed = (EventFeed){.fold_to = scene->match->world.fold.to,
                        .zone = scene->match->world.zone.stages};
}

void event_feed_announce(EventFeed *feed, const Scene *scene, vec4s colour, const char *title,
                         const char *detail) {
    feed->banner = item_of(scene, colour, title, detail);
}

void event_feed_add_notice(EventFeed *feed, const Scene *scene, const char *title,
                           const char *detail) {
    bool repeated = strcmp(feed->notices[0].title, title) == 0;
    push_front(feed->notices, repeated ? 1 : MOST_NOTICES, item_of(scene, GOLD, title, detail));
}

static void add_line(EventFeed *feed, const Scene *scene, vec4s colour, const char *text) {
    push_front(feed->feed, FEED_LINES, item_of(scene, colour, text, ""));
}

static FeedItem own_death(const Scene *scene, const Step *step, const char *killer) {
    const char *other = killer ? killer : "another snake";
    if (step->death == DEATH_SELF) {
        return item_of(scene, ALARM, "You bit your own tail", "");
    }
    if (step->death == DEATH_HEAD) {
        return item_of(scene, ALARM, text_of("You met %s head-on", other).text,
                       "Head-on, only a longer snake survives");
    }
    if (step->death != DEATH_WALL) {
        return item_of(scene, ALARM, text_of("You ran into %s", other).text, "");
    }
    if (scene->match->world.zone.stages) {
        return item_of(scene, ALARM, "The arena closed in on you", "Stay off the red floor");
    }
    if (scene_map(scene)->edges == EDGES_SLIDE) {
        return item_of(scene, ALARM, "You hit a dead end",
                       "A wall turns you aside only if a side is free");
    }
    return item_of(scene, ALARM, "You crashed", "On this map, walls and edges are deadly");
}

static void note_death(EventFeed *feed, const Scene *scene, const Step *step) {
    const World *world = &scene->match->world;
    const Player *players = scene->match->players;
    const char *killer = step->killer == SNAKE_NONE ? NULL : players[step->killer].profile.name;
    const char *victim = players[step->snake].profile.name;
    bool involved = step->snake == scene->followed || (killer && step->killer == scene->followed);
    // In a crowd, deaths far off would go by too fast to read.
    if (involved || world->snake_capacity <= CROWD_SEATS ||
        surroundings_find(&scene->surroundings, snake_head(&world->snakes[step->snake]).cell)) {
        const char *accident = step->death == DEATH_SELF ? "got tangled" : "crashed";
        Text line =
            killer ? text_of("%s caught %s", killer, victim) : text_of("%s %s", victim, accident);
        add_line(feed, scene, involved ? GOLD : FAINT_INK, line.text);
    }
    if (scene->follows_own && step->snake == scene->followed) {
        feed->death = own_death(scene, step, killer);
    } else if (scene->follows_own && involved) {
        Text title = text_of("You caught %s", victim);
        if (!world->rules.keeps_tails && !world_are_allies(world, step->snake, step->killer)) {
            text_append(&title, "  +%d", KILL_POINTS);
        }
        event_feed_announce(feed, scene, GOLD, title.text, "");
    }
}

static void announce_fold(EventFeed *feed, const Scene *scene) {
    const World *world = &scene->match->world;
    Topology to = world->fold.to;
    bool opens = to == TOPOLOGY_PLANE;
    int starter = world->fold_maker;
    Text title;
    if (starter == SNAKE_NONE) {
        title = text_of("%s into %s", opens ? "Unfolding" : "Folding", FOLDS[to].name);
    } else {
        bool own = scene->follows_own && starter == scene->followed;
        title =
            text_of("%s %s it into %s", own ? "You" : scene->match->players[starter].profile.name,
                    opens ? "unfolded" : "folded", FOLDS[to].name);
    }
    event_feed_announce(feed, scene, colour_for_screen(surface_colour(to), 1), title.text,
                        FOLDS[to].effect);
}

static void explain_setting(EventFeed *feed, const Scene *scene, int setting) {
    event_feed_add_notice(feed, scene, ROOM_SETTINGS[setting].label,
                          ROOM_SETTINGS[setting].summary);
}

void event_feed_explain_rules(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const ModeRules *rules = match_rules(match);
    if (match->mode != MODE_ARENA && rules->has_rounds) {
        event_feed_announce(feed, scene, GOLD, rules->title, rules->summary);
    }
    if (match->options.teams) {
        explain_setting(feed, scene, ROOM_SETTING_teams);
    }
    if (match->options.handed_fruit && match->world.space->can_mirror && !rules->keeps_tails) {
        explain_setting(feed, scene, ROOM_SETTING_handed_fruit);
    }
    if (match->options.cutting && scene_map(scene)->folds && !rules->keeps_tails) {
        explain_setting(feed, scene, ROOM_SETTING_cutting);
    }
}

static void tell_own_capture(EventFeed *feed, const Scene *scene, const Capture *capture) {
    int points = match_capture_points(scene->match, capture);
    if (capture->kind == LOOP_NOT_SEPARATING) {
        event_feed_announce(feed, scene, INK, "That loop cuts nothing off",
                            "Its two sides meet round the world. Lay a second one, or fold the "
                            "world so that they part.");
    } else if (capture->kind == LOOP_BETWEEN_EQUALS) {
        event_feed_announce(feed, scene, INK, "That loop makes two equal halves",
                            "You get the smaller side. Paint one more cell to tip it.");
    } else if (capture->cells >= OWN_CAPTURE_TOLD) {
        Text title = text_of("%s %d cells",
                             capture->kind == CAPTURE_BY_FOLD ? "The fold gave you" : "You took",
                             capture->cells);
        if (points) {
            text_append(&title, "  +%d", points);
        }
        event_feed_announce(feed, scene, GOLD, title.text, "");
    }
}

static void note_captures(EventFeed *feed, const Scene *scene) {
    const Land *land = scene->match->world.land;
    if (!land) {
        return;
    }
    for (int i = 0; i < land->capture_count; i++) {
        const Capture *capture = &land->captures[i];
        if (capture->snake == scene->followed && (scene->follows_own || capture->cells == 0)) {
            tell_own_capture(feed, scene, capture);
        } else if (capture->cells >= RIVAL_CAPTURE_TOLD) {
            const char *name = scene->match->players[capture->snake].profile.name;
            add_line(feed, scene, FAINT_INK,
                     text_of("%s took %d cells", name, capture->cells).text);
        }
    }
}

static void note_cuts(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    int rewarded = 0;
    for (const Cut *cut = world->cuts; cut < world->cuts + world->cut_count; cut++) {
        bool followed = cut->snake == scene->followed;
        if (match_rewards_cut(match, cut)) {
            rewarded += cut->cells;
        }
        const char *name =
            followed && scene->follows_own ? "you" : match->players[cut->snake].profile.name;
        add_line(feed, scene, followed ? ALARM : FAINT_INK,
                 text_of("The fold cut %d off %s", cut->cells, name).text);
    }
    if (rewarded > 0 && scene->follows_own && world->fold_maker == scene->followed) {
        Text title = text_of("You cut %d cell%s  +%d", rewarded, plural_ending(rewarded),
                             POINTS_PER_CUT_CELL * rewarded);
        event_feed_announce(feed, scene, GOLD, title.text, "");
    }
}

static bool has_death(const World *world) {
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death != DEATH_NONE) {
            return true;
        }
    }
    return false;
}

static void note_heat(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    if (!has_death(world) || match_headcount(match).sides_alive != 1) {
        return;
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        if (world->snakes[seat].alive) {
            bool own = scene->follows_own && world_are_allies(world, seat, scene->followed);
            Text title = text_of("%s takes the heat", team_or_player_name(match, seat));
            event_feed_announce(feed, scene, GOLD, own ? "You take the heat" : title.text, "");
            return;
        }
    }
}

void event_feed_note_tick(EventFeed *feed, const Scene *scene) {
    const World *world = &scene->match->world;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death != DEATH_NONE) {
            note_death(feed, scene, step);
        }
    }
    if (world->fold.to != feed->fold_to) {
        announce_fold(feed, scene);
    } else if (world->zone.stages && !feed->zone) {
        event_feed_announce(feed, scene, ALARM, "The arena is closing in",
                            "Orange floor is about to turn red, and red is deadly");
    }
    feed->fold_to = world->fold.to;
    feed->zone = world->zone.stages;
    note_cuts(feed, scene);
    note_captures(feed, scene);
    if (world->rules.keeps_tails) {
        note_heat(feed, scene);
    }
}

static float freshness(const FeedItem *item, const Scene *scene, float seconds) {
    return item->title[0] ? glm_clamp_zo(3 * (seconds - (float)(scene->clock - item->time))) : 0;
}

// Draws it at the top of the room, if it fits there, and takes that much off the room.
static void draw_card(Canvas *canvas, const FeedItem *item, float strength, Box *room,
                      TextStyle title) {
    if (strength <= 0) {
        return;
    }
    Align align = title.align;
    title = (TextStyle){.size = title.size,
                        .colour = faded(item->colour, strength),
                        .align = ALIGN_CENTRE,
                        .bold = title.bold,
                        .most_width = room->width - 1.6f * title.size};
    TextStyle detail = {.size = 14,
                        .colour = faded(INK, strength),
                        .align = ALIGN_CENTRE,
                        .most_width = title.most_width};
    Paragraph titles = canvas_wrap(canvas, title, item->title);
    Paragraph details = canvas_wrap(canvas, detail, item->detail);
    float title_height = (0.6f + 1.2f * (float)titles.count) * title.size;
    Box panel = {.y = room->y,
                 .width = fmaxf(titles.width, details.width) + 1.6f * title.size,
                 .height = title_height + (details.count ? 6 + 18 * (float)details.count : 0)};
    if (panel.height > room->height) {
        return;
    }
    panel.x = room->x + 0.5f * (float)align * (room->width - panel.width);
    float middle = panel.x + panel.width / 2;
    canvas_box(canvas, panel, 0.6f * title.size, faded(PANEL, strength));
    canvas_paragraph(canvas, v2(middle, panel.y + 0.9f * title.size), title, 1.2f * title.size,
                     &titles);
    canvas_paragraph(canvas, v2(middle, panel.y + title_height + 6), detail, 18, &details);
    room->y += panel.height + 4;
    room->height -= panel.height + 4;
}

// The column is between the standings and the minimap, or beside the results.
static void draw_column(const EventFeed *feed, Canvas *canvas, const Scene *scene) {
    const Match *match = scene->match;
    bool small = canvas_is_small(canvas);
    Box room = {.y = 16, .width = fminf(canvas->width - 502, 360), .height = canvas->height - 32};
    if (match->playing) {
        room.y = small || !match_rules(match)->has_rounds ? 110 : 190;
        room.width = small ? 200 : 300;
        if (canvas_is_narrow(canvas)) {
            room.y += 170;
        }
        room.height = minimap_room(canvas).y - 4 - room.y;
    } else if (canvas_is_narrow(canvas)) {
        // There is no room beside the results, so it goes above them.
        room.width = canvas->width - 32;
        room.height = 80;
    }
    room.x = canvas->width - 16 - room.width;
    for (int i = 0; i < MOST_NOTICES; i++) {
        FeedItem notice = feed->notices[i];
        if (small && match->playing) {
            notice.detail[0] = '\0';
        }
        draw_card(canvas, &notice, freshness(&notice, scene, NOTICE_SECONDS), &room,
                  (TextStyle){
                      .size = small ? 15 : 18, .colour = INK, .align = ALIGN_RIGHT, .bold = true});
    }
    if (!match->playing) {
        return;
    }
    for (int i = 0; i < FEED_LINES; i++) {
        draw_card(canvas, &feed->feed[i], freshness(&feed->feed[i], scene, FEED_SECONDS), &room,
                  (TextStyle){.size = 13, .colour = INK, .align = ALIGN_RIGHT});
    }
}

// The banner goes between the corners, or under the score where they leave too little room.
static Box banner_room(const Canvas *canvas, const Match *match) {
    if (canvas_is_narrow(canvas)) {
        return (Box){16, 154, canvas->width - 32, canvas->height - 170};
    }
    if (canvas_is_small(canvas)) {
        return (Box){16, 100, canvas->width - 238, canvas->height - 170};
    }
    return (Box){260, match_rules(match)->has_rounds ? 70 : 104, canvas->width - 520,
                 canvas->height};
}

void event_feed_draw(const EventFeed *feed, Canvas *canvas, const Scene *scene) {
    draw_column(feed, canvas, scene);
    if (!scene->match->playing) {
        return;
    }
    bool small = canvas_is_small(canvas);
    Box room = banner_room(canvas, scene->match);
    float seconds =
        fmaxf(BANNER_SECONDS, READING_SECONDS_PER_LETTER * (float)strlen(feed->banner.detail));
    draw_card(
        canvas, &feed->banner, freshness(&feed->banner, scene, seconds), &room,
        (TextStyle){.size = small ? 16 : 20, .colour = INK, .align = ALIGN_CENTRE, .bold = true});
    bool back =
        scene->follows_own && scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive;
    if (!small) {
        room = (Box){320, fmaxf(room.y, 0.25f * canvas->height), canvas->width - 640, room.height};
    }
    draw_card(
        canvas, &feed->death, back ? 0 : freshness(&feed->death, scene, DEATH_SECONDS), &room,
        (TextStyle){.size = small ? 22 : 32, .colour = INK, .align = ALIGN_CENTRE, .bold = true});
}
