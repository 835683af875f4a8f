// This counts days in the Gregorian calendar, and reads and writes their dates.
#pragma once

#include "base/error.h"
#include "system/text.h"

#include <time.h>

// This is the number of days since 1970-01-01. It has no time zone: each player has a day while
// their own calendar shows its date.
typedef int Day;

enum { DAYS_PER_WEEK = 7 };

// Months and days count from 1.
typedef struct {
    int year;
    int month;
    int day;
} Date;

// Monday is first.
extern const char *const WEEKDAY_NAMES[DAYS_PER_WEEK];
// January is first.
extern const char *const MONTH_NAMES[12];

// A month or a day beyond its range runs on into those before or after it.
Day day_from_date(Date date);
Date day_date(Day day);
// Monday is 0.
int day_weekday(Day day);

Day day_in_utc(time_t time);
Day day_in_local_zone(time_t time);

// This reads YYYY-MM-DD, with nothing before or after it.
bool day_parse(const char *text, Day *day, Error *error);
// This writes YYYY-MM-DD.
Text day_text(Day day);
// This writes the likes of "31 December 2026".
Text day_in_words(Day day);
