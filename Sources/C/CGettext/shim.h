#pragma once
#include <langinfo.h>
#include <libintl.h>
#include <locale.h>
#include <stdio.h>

/* Swift sees neither these macros nor functions that take any number of arguments. */
static const int checkem_language_mask = LC_MESSAGES_MASK | LC_NUMERIC_MASK | LC_TIME_MASK;

static inline void checkem_format_number(char *text, size_t size, double number, int decimals) {
    snprintf(text, size, "%'.*f", decimals, number);
}
