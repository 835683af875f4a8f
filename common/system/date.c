#include "system/date.h"

#include "system/translate.h"

#include <fnmatch.h>
#include <stdlib.h>

enum { SECONDS_PER_DAY = 24 * 60 * 60, WEEKDAY_OF_DAY_ZERO = 3 };

const char *const WEEKDAY_NAMES[] = {N_("Monday"), N_("Tuesday"),  N_("Wednesday"), N_("Thursday"),
                                     N_("Friday"), N_("Saturday"), N_("Sunday")};
const char *const MONTH_NAMES[] = {"January",   "February", "March",    "April",
                                   "May",       "June",     "July",     "August",
                                   "September", "October",  "November", "December"};

static Date date_of(const struct tm *parts) {
    return (Date){parts->tm_year + 1900, parts->tm_mon + 1, parts->tm_mday};
}

Day day_from_date(Date date) {
    struct tm parts = {.tm_year = date.year - 1900, .tm_mon = date.month - 1, .tm_mday = date.day};
    return (Day)(timegm(&parts) / SECONDS_PER_DAY);
}

Date day_date(Day day) {
    time_t time = (time_t)day * SECONDS_PER_DAY;
    struct tm parts = {0};
    gmtime_r(&time, &parts);
    return date_of(&parts);
}

int day_weekday(Day day) {
    return (day % DAYS_PER_WEEK + DAYS_PER_WEEK + WEEKDAY_OF_DAY_ZERO) % DAYS_PER_WEEK;
}

Day day_in_utc(time_t time) {
    struct tm parts = {0};
    gmtime_r(&time, &parts);
    return day_from_date(date_of(&parts));
}

Day day_in_local_zone(time_t time) {
    // The zone may have changed since the program started.
    tzset();
    struct tm parts = {0};
    localtime_r(&time, &parts);
    return day_from_date(date_of(&parts));
}

bool day_parse(const char *text, Day *day, Error *error) {
    if (fnmatch("[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]", text, 0) != 0) {
        char shown[41];
        text_copy_printable(shown, sizeof shown, text);
        return FAIL(error, "'%s' is not a date; write it as YYYY-MM-DD, such as 2027-01-31", shown);
    }
    Date date = {(int)strtol(text, NULL, 10), (int)strtol(text + 5, NULL, 10),
                 (int)strtol(text + 8, NULL, 10)};
    if (date.month < 1 || date.month > 12) {
        return FAIL(error, "%s is not a date: there is no month %d", text, date.month);
    }
    if (day_date(day_from_date(date)).day != date.day) {
        return FAIL(error, "%s is not a date: %s %d has no day %d", text,
                    MONTH_NAMES[date.month - 1], date.year, date.day);
    }
    *day = day_from_date(date);
    return true;
}

Text day_text(Day day) {
    Date date = day_date(day);
    return text_of("%04d-%02d-%02d", date.year, date.month, date.day);
}
