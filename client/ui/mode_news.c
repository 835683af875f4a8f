#include "ui/mode_news.h"

#include "system/files.h"

// Anything smaller is plain to see, and happens too often to be told.
enum { OWN_CAPTURE_TOLD = 30, RIVAL_CAPTURE_TOLD = 80 };

const char CUTTING_SUMMARY[] =
    "Pick up a fold and fire it. It cuts any snake that lies across a seam.";
const char HANDED_FRUIT_SUMMARY[] =
    "Fruit is five bites, for a snake of its hand. A mirror changes yours.";
const char TEAMS_SUMMARY[] = "Your colour shares one score. Team-mates still collide.";

void mode_news_explain(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const ModeRules *rules = match_rules(match);
    if (match->mode != MODE_ARENA && !match_is_quest(match)) {
        event_feed_announce(feed, scene, GOLD, rules->title, rules->summary);
    }
    if (match->options.teams) {
        event_feed_add_notice(feed, scene, "Teams", TEAMS_SUMMARY);
    }
    if (match->options.handed_fruit && match->world.space->can_mirror && !rules->keeps_tails) {
        event_feed_add_notice(feed, scene, "Handed fruit", HANDED_FRUIT_SUMMARY);
    }
    if (match->options.cutting && scene_map(scene)->folds && !rules->keeps_tails) {
        event_feed_add_notice(feed, scene, "Cutting", CUTTING_SUMMARY);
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
        event_feed_announce(
            feed, scene, GOLD,
            path_of("%s %d cells%s%.0d",
                    capture->kind == CAPTURE_BY_FOLD ? "The fold gave you" : "You took",
                    capture->cells, points ? "  +" : "", points)
                .text,
            "");
    }
}

static void note_captures(EventFeed *feed, const Scene *scene) {
    const Land *land = scene->match->world.land;
    for (int i = 0; land && i < land->capture_count; i++) {
        const Capture *capture = &land->captures[i];
        if (capture->snake == scene->followed && (scene->follows_own || capture->cells == 0)) {
            tell_own_capture(feed, scene, capture);
        } else if (capture->cells >= RIVAL_CAPTURE_TOLD) {
            event_feed_add_line(feed, scene, FAINT_INK,
                                path_of("%s took %d cells",
                                        scene->match->players[capture->snake].profile.name,
                                        capture->cells)
                                    .text);
        }
    }
}

static void note_cuts(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    int rewarded = 0;
    for (const Cut *cut = world->cuts; cut < world->cuts + world->cut_count; cut++) {
        bool followed = cut->snake == scene->followed;
        rewarded += match_rewards_cut(match, cut) ? cut->cells : 0;
        event_feed_add_line(feed, scene, followed ? ALARM : FAINT_INK,
                            path_of("The fold cut %d off %s", cut->cells,
                                    followed && scene->follows_own
                                        ? "you"
                                        : match->players[cut->snake].profile.name)
                                .text);
    }
    if (rewarded > 0 && scene->follows_own && world->fold_maker == scene->followed) {
        event_feed_announce(feed, scene, GOLD,
                            path_of("You cut %d cell%s  +%d", rewarded, plural_ending(rewarded),
                                    POINTS_PER_CUT_CELL * rewarded)
                                .text,
                            "");
    }
}

static void note_heat(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    bool crashed = false;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        crashed |= step->death != DEATH_NONE;
    }
    for (int seat = 0; crashed && seat < world->snake_capacity; seat++) {
        if (world->snakes[seat].alive) {
            if (match_headcount(match).sides_alive == 1) {
                bool own = scene->follows_own && world_are_allies(world, seat, scene->followed);
                event_feed_announce(
                    feed, scene, GOLD,
                    own ? "You take the heat"
                        : path_of("%s takes the heat", team_or_player_name(match, seat)).text,
                    "");
            }
            return;
        }
    }
}

void mode_news_note_tick(EventFeed *feed, const Scene *scene) {
    note_cuts(feed, scene);
    note_captures(feed, scene);
    if (scene->match->world.rules.keeps_tails) {
        note_heat(feed, scene);
    }
}
