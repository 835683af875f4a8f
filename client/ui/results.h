// The card that tells how a round ended.
#pragma once

#include "ui/standings.h"

typedef struct {
    const Standings *standings;
    const ShareBar *share_bar;
    // This is NULL in a replay.
    const RoomDescription *room;
    int seconds_left;
    // The card has been up for this many seconds.
    float age;
    bool reduced_motion;
    // The button that saves a picture names this key, which may be empty. With NULL there is no
    // button.
    const char *picture_key;
} Results;

// Returns the height that it would like. Given less, it leaves out the podium, and then rows.
float results_height(const Canvas *canvas, const Results *results);
// Returns the button's box, which may be empty.
Box results_draw(Canvas *canvas, Box card, const Results *results);
