// Puts what has just happened in a match into words. It tells only of folds, and of what the
// followed snake did or had done to it.
#pragma once

#include "scene/scene.h"
#include "ui/captions.h"
#include "ui/gain.h"

// Starts as {0}.
typedef struct {
    Captions captions;
    Gain gain;
    // These hold the match as of the last tick that was noted.
    Topology fold_to;
    bool zone;
    // These are the rules that were last explained.
    Mode mode;
    MatchOptions options;
} EventFeed;

// Forgets the play so far, and takes the match as it is.
void event_feed_start(EventFeed *feed, const Scene *scene);
// Explains the mode and its options. The plain arena mode needs no words.
void event_feed_explain_rules(EventFeed *feed, const Scene *scene);
// Returns whether the match's rules are those that were last explained.
bool event_feed_has_explained(const EventFeed *feed, const Match *match);
// Call after each tick that the match plays. Returns how the player's own snake died in it, in
// English for the trace, or an empty text.
Text event_feed_note_tick(EventFeed *feed, const Scene *scene);
