#include "mapfile/campaign.h"

#include "mapfile/map_load.h"
#include "system/lines.h"

#include <stdio.h>

enum { FILE_MOST_BYTES = 64 << 10 };

static bool read_entries(Campaign *campaign, const char *path, Lines *lines, Error *error) {
    CampaignEntry entry = {0};
    for (const char *line = lines_next(lines); line; line = lines_next(lines)) {
        if (sscanf(line, " [%48[^]]", entry.chapter) == 1 ||
            sscanf(line, " %48[^# \t]", entry.id) != 1) {
            continue;
        }
        if (campaign->count == CAMPAIGN_MOST_QUESTS) {
            return FAIL(error, "%s lists more than %d quests", path, CAMPAIGN_MOST_QUESTS);
        }
        campaign->entries[campaign->count++] = entry;
    }
    return true;
}

bool campaign_load(Campaign *campaign, Error *error) {
    Path path = path_of("%s/campaign.txt", map_stock_directory(MAP_QUEST).text);
    Bytes text = {0};
    campaign->count = 0;
    bool good = file_read_text(path.text, FILE_MOST_BYTES, &text, error);
    if (good) {
        Lines lines = {.rest = (char *)text.data, .end = (char *)text.data + text.size - 1};
        good = read_entries(campaign, path.text, &lines, error);
    }
    bytes_free(&text);
    return good;
}
