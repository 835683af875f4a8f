#include "mapfile/campaign.h"

#include "mapfile/map_load.h"
#include "system/lines.h"

#include <stdio.h>

enum { FILE_MOST_BYTES = 64 << 10 };

bool campaign_load(Campaign *campaign, Error *error) {
    Path path = path_of("%s/campaign.txt", map_stock_directory(MAP_QUEST).text);
    Bytes text = {0};
    bool good = file_read_text(path.text, FILE_MOST_BYTES, &text, error);
    campaign->count = 0;
    CampaignEntry entry = {0};
    Lines lines = {(char *)text.data, good ? (char *)text.data + text.size - 1 : NULL};
    for (const char *line = NULL; good && (line = lines_next(&lines));) {
        if (sscanf(line, " [%48[^]]", entry.chapter) == 1 ||
            sscanf(line, " %48[^# \t]", entry.id) != 1) {
            continue;
        }
        good = campaign->count < CAMPAIGN_MOST_QUESTS ||
               FAIL(error, "%s lists more than %d quests", path.text, CAMPAIGN_MOST_QUESTS);
        if (good) {
            campaign->entries[campaign->count++] = entry;
        }
    }
    bytes_free(&text);
    return good;
}
