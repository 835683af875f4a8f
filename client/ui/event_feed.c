#include "ui/event_feed.h"

#include "config/room_settings.h"
#include "system/translate.h"

#include <string.h>

static const char *const FOLD_EFFECTS[TOPOLOGY_COUNT] = {
    [TOPOLOGY_PLANE] = N_("Plane: the edges are closed"),
    [TOPOLOGY_SPHERE] = N_("Sphere: each edge zips to itself"),
    [TOPOLOGY_TORUS] = N_("Torus: opposite edges join"),
    [TOPOLOGY_KLEIN] = N_("Klein bottle: one seam mirrors you"),
    [TOPOLOGY_PROJECTIVE] = N_("Projective plane: every seam mirrors you"),
};

void event_feed_start(EventFeed *feed, const Scene *scene) {
    captions_forget_play(&feed->captions);
    feed->gain = (Gain){0};
    feed->fold_to = scene->match->world.fold.to;
    feed->zone = scene->match->world.zone.stages;
}

static void explain(EventFeed *feed, const char *summary) {
    captions_post(&feed->captions, caption_of(CAPTION_RULE, "%s", translated(summary)));
}

bool event_feed_has_explained(const EventFeed *feed, const Match *match) {
    return feed->mode == match->mode && feed->options.teams == match->options.teams &&
           feed->options.cutting == match->options.cutting &&
           feed->options.handed_fruit == match->options.handed_fruit;
}

void event_feed_explain_rules(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const ModeRules *rules = match_rules(match);
    feed->mode = match->mode;
    feed->options = match->options;
    if (match->mode != MODE_ARENA && rules->has_rounds) {
        explain(feed, rules->summary);
    }
    if (match->options.teams) {
        explain(feed, ROOM_SETTINGS[ROOM_SETTING_teams].summary);
    }
    if (match->options.handed_fruit && match->world.space->can_mirror && !rules->keeps_tails) {
        explain(feed, ROOM_SETTINGS[ROOM_SETTING_handed_fruit].summary);
    }
    if (match->options.cutting && scene_map(scene)->folds && !rules->keeps_tails) {
        explain(feed, ROOM_SETTINGS[ROOM_SETTING_cutting].summary);
    }
}

// The words are only marked, since the trace wants them in English.
static const char *own_death(const Scene *scene, const Step *step) {
    bool has_killer = step->killer != SNAKE_NONE;
    if (step->death == DEATH_SELF) {
        return N_("You bit your own tail");
    }
    if (step->death == DEATH_HEAD) {
        return has_killer ? N_("You met {name} head-on, where only the longer snake lives")
                          : N_("You met another snake head-on");
    }
    if (step->death != DEATH_WALL) {
        return has_killer ? N_("You ran into {name}") : N_("You ran into another snake");
    }
    if (scene->match->world.zone.stages) {
        return N_("The arena closed in on you");
    }
    if (scene_map(scene)->edges == EDGES_SLIDE) {
        return N_("You hit a dead end");
    }
    return N_("You crashed: this map's walls are deadly");
}

static Text with_killer(const char *words, const Scene *scene, const Step *step) {
    const char *place = strstr(words, "{name}");
    if (!place || step->killer == SNAKE_NONE) {
        return text_of("%s", words);
    }
    return text_of("%.*s%s%s", (int)(place - words), words,
                   scene->match->players[step->killer].profile.name, place + strlen("{name}"));
}

// Returns a caption of no kind for a death in which the followed snake had no part.
static Caption tell_death(const Scene *scene, const Step *step) {
    const World *world = &scene->match->world;
    const Player *players = scene->match->players;
    const char *killer = step->killer == SNAKE_NONE ? NULL : players[step->killer].profile.name;
    const char *victim = players[step->snake].profile.name;
    if (step->snake != scene->followed && (!killer || step->killer != scene->followed)) {
        return (Caption){0};
    }
    if (!scene->follows_own) {
        // Translators: The second player ran into the first one's snake, and died.
        return killer ? caption_of(CAPTION_NEWS, _("%s caught %s"), killer, victim)
                      : caption_of(CAPTION_NEWS, _("%s crashed"), victim);
    }
    if (step->snake == scene->followed) {
        return caption_of(CAPTION_DEATH, "%s",
                          with_killer(translated(own_death(scene, step)), scene, step).text);
    }
    if (world->rules.keeps_tails || world_are_allies(world, step->snake, step->killer)) {
        return caption_of(CAPTION_FEAT, _("You caught %s"), victim);
    }
    return caption_of(CAPTION_FEAT, "%s  +%d", text_of(_("You caught %s"), victim).text,
                      KILL_POINTS);
}

static void note_fold(EventFeed *feed, const Match *match) {
    const World *world = &match->world;
    if (world->fold.to != feed->fold_to && match->playing) {
        Caption caption = caption_of(CAPTION_FOLD, "%s", translated(FOLD_EFFECTS[world->fold.to]));
        caption.swatch = colour_for_screen(surface_colour(world->fold.to), 1);
        captions_post(&feed->captions, caption);
    }
    feed->fold_to = world->fold.to;
}

static void note_zone(EventFeed *feed, const World *world) {
    if (world->zone.stages && !feed->zone) {
        captions_post(
            &feed->captions,
            caption_of(CAPTION_WARNING, _("The arena is closing in. Stay off the red floor.")));
    }
    feed->zone = world->zone.stages;
}

static void note_capture(EventFeed *feed, const Scene *scene, const Capture *capture) {
    if (capture->cells > 0) {
        gain_add(&feed->gain, GAIN_CAPTURE, capture->cells);
    } else if (scene->follows_own && capture->kind == LOOP_NOT_SEPARATING) {
        captions_post(&feed->captions,
                      caption_of(CAPTION_FEAT,
                                 _("That loop goes round the world. Lay a second one, or fold.")));
    } else if (scene->follows_own && capture->kind == LOOP_BETWEEN_EQUALS) {
        captions_post(
            &feed->captions,
            caption_of(CAPTION_FEAT, _("The halves are equal. Paint one more cell to tip it.")));
    }
}

static void note_cuts(EventFeed *feed, const Scene *scene) {
    const World *world = &scene->match->world;
    for (const Cut *cut = world->cuts; cut < world->cuts + world->cut_count; cut++) {
        if (cut->snake == scene->followed && scene->follows_own) {
            captions_post(&feed->captions,
                          caption_of(CAPTION_WARNING,
                                     // Translators: %d counts the cells of a snake's length.
                                     ngettext("The fold cut %d off your tail",
                                              "The fold cut %d off your tail", cut->cells),
                                     cut->cells));
        } else if (cut->snake == scene->followed) {
            captions_post(
                &feed->captions,
                caption_of(CAPTION_NEWS,
                           // Translators: %d counts cells, and %s is a player.
                           ngettext("The fold cut %d off %s", "The fold cut %d off %s", cut->cells),
                           cut->cells, scene->match->players[cut->snake].profile.name));
        } else if (world->fold_maker == scene->followed && match_rewards_cut(scene->match, cut)) {
            gain_add(&feed->gain, GAIN_CUT, cut->cells);
        }
    }
}

static void note_heat(EventFeed *feed, const Scene *scene) {
    const Match *match = scene->match;
    const World *world = &match->world;
    if (match_headcount(match).sides_alive != 1) {
        return;
    }
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        if (world->snakes[seat].alive) {
            bool own = scene->follows_own && world_are_allies(world, seat, scene->followed);
            captions_post(&feed->captions,
                          // Translators: This means "you win", of one of the short heats that make
                          // up a round.
                          own ? caption_of(CAPTION_FEAT, _("You take the heat"))
                              // Translators: %s is a player or a team, who has won the heat.
                              : caption_of(CAPTION_FEAT, _("%s takes the heat"),
                                           team_or_player_name(match, seat)));
            return;
        }
    }
}

Text event_feed_note_tick(EventFeed *feed, const Scene *scene) {
    const World *world = &scene->match->world;
    Text death = {0};
    bool any_died = false;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death == DEATH_NONE) {
            continue;
        }
        any_died = true;
        Caption caption = tell_death(scene, step);
        if (caption.kind != CAPTION_NONE) {
            captions_post(&feed->captions, caption);
        }
        if (caption.kind == CAPTION_DEATH) {
            death = with_killer(own_death(scene, step), scene, step);
        }
    }
    note_fold(feed, scene->match);
    note_zone(feed, world);
    for (int i = 0; world->land && i < world->land->capture_count; i++) {
        if (world->land->captures[i].snake == scene->followed) {
            note_capture(feed, scene, &world->land->captures[i]);
        }
    }
    // A fold can both claim and cut, and the cut is the rarer.
    note_cuts(feed, scene);
    if (any_died && world->rules.keeps_tails) {
        note_heat(feed, scene);
    }
    return death;
}
