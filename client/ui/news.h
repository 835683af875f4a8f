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
} NewsItem;

// Starts as {0}.
typedef struct {
    // Across the top: a fold, a catch or a change of view.
    NewsItem banner;
    // Who has died, newest first.
    NewsItem feed[FEED_LINES];
    // How the player's own snake last died.
    NewsItem death;
    // What the server has saved, newest first.
    NewsItem notices[MOST_NOTICES];
    Topology fold_to;
    bool closing;
} News;

// Forgets all that the scene's clock timed, and takes the match as it is.
void news_start(News *news, const Scene *scene);
void news_announce(News *news, const Scene *scene, vec4s colour, const char *title,
                   const char *detail);
void news_add_notice(News *news, const Scene *scene, const char *title, const char *detail);
// Call after each tick that the match plays.
void news_note_tick(News *news, const Scene *scene);

void news_draw(const News *news, Canvas *canvas, const Scene *scene);
