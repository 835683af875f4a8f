// What the feed says about land, cuts and carried folds, and how it explains a match's rules.
#pragma once

#include "ui/event_feed.h"

// One line each, for the menu and for the start of a match.
extern const char CUTTING_SUMMARY[];
extern const char HANDED_FRUIT_SUMMARY[];
extern const char TEAMS_SUMMARY[];

// The plain arena mode is taught by the first game, and gets no words here.
void mode_news_explain(EventFeed *feed, const Scene *scene);
// Call after event_feed_note_tick.
void mode_news_note_tick(EventFeed *feed, const Scene *scene);
