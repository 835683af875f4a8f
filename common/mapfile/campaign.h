// A campaign is the stock quests in their order, as campaign.txt lists them.
#pragma once

#include "base/error.h"

enum { CAMPAIGN_MOST_QUESTS = 128, CAMPAIGN_WORD_CAPACITY = 49 };

typedef struct {
    char id[CAMPAIGN_WORD_CAPACITY];
    char chapter[CAMPAIGN_WORD_CAPACITY];
} CampaignEntry;

typedef struct {
    CampaignEntry entries[CAMPAIGN_MOST_QUESTS];
    int count;
} Campaign;

bool campaign_load(Campaign *campaign, Error *error);
