#include "screens/auto_quality.h"

#include "base/numbers.h"

// These are shares of the budget. Each level costs up to about three times the one below.
static const float SLOW = 1.2f;
static const float QUICK = 0.33f;
enum { QUICK_RUNS_TO_RISE = 3, MOST_DOUBLINGS = 8 };

static void end_run(AutoQuality *quality) {
    // Most must agree, so that one stall changes nothing.
    int most = AUTO_QUALITY_SAMPLES * 3 / 4;
    if (quality->quick >= most) {
        quality->quick_runs++;
    } else {
        quality->quick_runs = 0;
    }
    if (quality->slow >= most && quality->level > QUALITY_LOW) {
        quality->failures[quality->level]++;
        quality->level--;
    } else if (quality->level < QUALITY_HIGH) {
        // A level that has failed is tried less and less often, so that the picture settles.
        int doublings = min_int(2 * quality->failures[quality->level + 1], MOST_DOUBLINGS);
        if (quality->quick_runs >= QUICK_RUNS_TO_RISE << doublings) {
            quality->level++;
            quality->quick_runs = 0;
        }
    }
    quality->samples = quality->slow = quality->quick = 0;
}

void auto_quality_note(AutoQuality *quality, float seconds, float budget) {
    if (seconds > SLOW * budget) {
        quality->slow++;
    } else if (seconds < QUICK * budget) {
        quality->quick++;
    }
    quality->samples++;
    if (quality->samples == AUTO_QUALITY_SAMPLES) {
        end_run(quality);
    }
}
