#include "system/percentiles.h"

void percentiles_add(Percentiles *spread, Nanos time) {
    if (time >= 0) {
        Nanos ms = (time + MILLISECOND / 2) / MILLISECOND;
        spread->counts[ms < PERCENTILES_MOST_MS ? ms : PERCENTILES_MOST_MS]++;
        spread->total++;
    }
}

int percentiles_ms(const Percentiles *spread, int percent) {
    int ms = 0;
    int64_t within = spread->counts[0];
    while (within * 100 < spread->total * percent) {
        ms++;
        within += spread->counts[ms];
    }
    return ms;
}
