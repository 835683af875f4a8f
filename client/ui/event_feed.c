#include "ui/event_feed.h"

#include "scene/palette.h"
#include "ui/minimap.h"

#include <string.h>

static const float BANNER_SECONDS = 3.2f;
static const float READING_SECONDS_PER_LETTER = 0.07f;
static const float FEED_SECONDS = 6;
static const float NOTICE_SECONDS = 7;
static const float DEATH_SECONDS = 4;

static const char *const FOLDS[TOPOLOGY_COUNT][2] = {
    {"a plane", "The edges close, and lead nowhere"},
    {"a sphere", "Each edge zips to itself: leave by one, and you come back by it"},
    {"a torus", "Each edge leads to the opposite one"},
    {"a Klein bottle", "Opposite edges join, and west to east mirrors you"},
    {"a projective plane", "Opposite edges join, and every crossing mirrors you"},
};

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

void event_feed_add_line(EventFeed *feed, const Scene *scene, vec4s colour, const char *text) {
    push_front(feed->feed, FEED_LINES, item_of(scene, colour, text, ""));
}

static void tell_own_death(EventFeed *feed, const Scene *scene, const Step *step,
                           const char *killer) {
    const World *world = &scene->match->world;
    feed->death = item_of(scene, ALARM, "You crashed", "On this map, walls and edges are deadly");
    FeedItem *death = &feed->death;
    if (step->death == DEATH_SELF) {
        *death = item_of(scene, ALARM, "You bit your own tail", "");
    } else if (step->death == DEATH_WALL && world->zone.stages) {
        *death = item_of(scene, ALARM, "The arena closed in on you", "Stay off the red floor");
    } else if (step->death == DEATH_WALL && scene_map(scene)->edges == EDGES_SLIDE) {
        *death = item_of(scene, ALARM, "You hit a dead end",
                         "A wall turns you aside only if a side is free");
    } else if (step->death != DEATH_WALL) {
        *death = item_of(scene, ALARM, "",
                         step->death == DEATH_HEAD ? "Head-on, only a longer snake survives" : "");
        snprintf(death->title, sizeof death->title,
                 step->death == DEATH_HEAD ? "You met %s head-on" : "You ran into %s",
                 killer ? killer : "another snake");
    }
}

static void note_death(EventFeed *feed, const Scene *scene, const Step *step) {
    const Player *players = scene->match->players;
    const char *killer = step->killer == SNAKE_NONE ? NULL : players[step->killer].profile.name;
    const char *victim = players[step->snake].profile.name;
    bool involved = step->snake == scene->followed || (killer && step->killer == scene->followed);
    FeedItem line = item_of(scene, involved ? GOLD : FAINT_INK, "", "");
    if (killer) {
        snprintf(line.title, sizeof line.title, "%s caught %s", killer, victim);
    } else {
        snprintf(line.title, sizeof line.title, "%s %s", victim,
                 step->death == DEATH_SELF ? "got tangled" : "crashed");
    }
    // In a crowd, deaths far off would go by too fast to read.
    const World *world = &scene->match->world;
    if (involved || world->snake_capacity <= CROWD_SEATS ||
        surroundings_find(&scene->surroundings, snake_head(&world->snakes[step->snake]).cell)) {
        push_front(feed->feed, FEED_LINES, line);
    }
    if (scene->follows_own && step->snake == scene->followed) {
        tell_own_death(feed, scene, step, killer);
    } else if (scene->follows_own && involved) {
        event_feed_announce(feed, scene, GOLD, "", "");
        bool scores =
            !world->rules.keeps_tails && !world_are_allies(world, step->snake, step->killer);
        snprintf(feed->banner.title, sizeof feed->banner.title, "You caught %s%s%.0d", victim,
                 scores ? "  +" : "", scores ? KILL_POINTS : 0);
    }
}

static void announce_fold(EventFeed *feed, const Scene *scene) {
    const World *world = &scene->match->world;
    Topology to = world->fold.to;
    bool opens = to == TOPOLOGY_PLANE;
    int starter = world->fold_maker;
    event_feed_announce(feed, scene, colour_for_screen(surface_colour(to), 1), "", FOLDS[to][1]);
    FeedItem *banner = &feed->banner;
    if (starter == SNAKE_NONE) {
        snprintf(banner->title, sizeof banner->title, "%s into %s", opens ? "Unfolding" : "Folding",
                 FOLDS[to][0]);
        return;
    }
    bool own = scene->follows_own && starter == scene->followed;
    snprintf(banner->title, sizeof banner->title, "%s %s it into %s",
             own ? "You" : scene->match->players[starter].profile.name,
             opens ? "unfolded" : "folded", FOLDS[to][0]);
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
    title = (TextStyle){title.size, faded(item->colour, strength), ALIGN_CENTRE, title.bold,
                        room->width - 1.6f * title.size};
    TextStyle detail = {14, faded(INK, strength), ALIGN_CENTRE, false, title.most_width};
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

// Between the standings and the minimap, or beside the results.
static void draw_column(const EventFeed *feed, Canvas *canvas, const Scene *scene) {
    const Match *match = scene->match;
    bool small = canvas_is_small(canvas);
    Box room = {.y = 16, .width = fminf(canvas->width - 502, 360), .height = canvas->height - 32};
    if (match->playing) {
        room.y = small || match_is_quest(match) ? 110 : 190;
        room.width = small ? 200 : 300;
        room.y += canvas_is_narrow(canvas) ? 170 : 0;
        room.height = minimap_room(canvas).y - 4 - room.y;
    }
    room.x = canvas->width - 16 - room.width;
    for (int i = 0; i < MOST_NOTICES; i++) {
        FeedItem notice = feed->notices[i];
        if (small && match->playing) {
            notice.detail[0] = '\0';
        }
        draw_card(canvas, &notice, freshness(&notice, scene, NOTICE_SECONDS), &room,
                  (TextStyle){small ? 15 : 18, INK, ALIGN_RIGHT, true});
    }
    for (int i = 0; match->playing && i < FEED_LINES; i++) {
        draw_card(canvas, &feed->feed[i], freshness(&feed->feed[i], scene, FEED_SECONDS), &room,
                  (TextStyle){13, INK, ALIGN_RIGHT});
    }
}

void event_feed_draw(const EventFeed *feed, Canvas *canvas, const Scene *scene) {
    draw_column(feed, canvas, scene);
    if (!scene->match->playing) {
        return;
    }
    // Between the corners, or where they leave too little, under the score.
    bool small = canvas_is_small(canvas);
    Box room = small ? (Box){16, 100, canvas->width - 238, canvas->height - 170}
                     : (Box){260, match_is_quest(scene->match) ? 104 : 70, canvas->width - 520,
                             canvas->height};
    room = canvas_is_narrow(canvas) ? (Box){16, 154, canvas->width - 32, room.height} : room;
    float seconds =
        fmaxf(BANNER_SECONDS, READING_SECONDS_PER_LETTER * (float)strlen(feed->banner.detail));
    draw_card(canvas, &feed->banner, freshness(&feed->banner, scene, seconds), &room,
              (TextStyle){small ? 16 : 20, INK, ALIGN_CENTRE, true});
    bool back =
        scene->follows_own && scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive;
    if (!small) {
        room = (Box){320, fmaxf(room.y, 0.25f * canvas->height), canvas->width - 640, room.height};
    }
    draw_card(canvas, &feed->death, back ? 0 : freshness(&feed->death, scene, DEATH_SECONDS), &room,
              (TextStyle){small ? 22 : 32, INK, ALIGN_CENTRE, true});
}
