// What has just happened in a match, in words.
#pragma once

#include "scene/scene.h"
#include "ui/canvas.h"

enum { FEED_LINES = 5, MOST_NOTICES = 3 };

typedef struct {
    char title[2 * NAME_CAPACITY + 32];
    char detail[160];
    vec4s colour;
    // By the scene's clock.
    double time;
} FeedItem;

// Starts as {0}.
typedef struct {
    // The banner across the top tells of a fold, a catch or a change of view.
    FeedItem banner;
    // Who has died, captured or been cut, newest first.
    FeedItem feed[FEED_LINES];
    // How the player's own snake last died.
    FeedItem death;
    // What the server has saved, and the match's options, newest first.
    FeedItem notices[MOST_NOTICES];
    Topology fold_to;
    bool zone;
} EventFeed;

// Each explains an option in one line, for the menu and for the start of a match.

// Forgets all that the scene's clock timed, and takes the match as it is.
void event_feed_start(EventFeed *feed, const Scene *scene);
void event_feed_announce(EventFeed *feed, const Scene *scene, vec4s colour, const char *title,
                         const char *detail);
void event_feed_add_notice(EventFeed *feed, const Scene *scene, const char *title,
                           const char *detail);
// The plain arena mode is taught by the first game, and gets no words here.
void event_feed_explain_rules(EventFeed *feed, const Scene *scene);
// Call after each tick that the match plays.
void event_feed_note_tick(EventFeed *feed, const Scene *scene);

void event_feed_draw(const EventFeed *feed, Canvas *canvas, const Scene *scene);
