#pragma once
// The calls that take D-Bus paths. The others make a proxy for each item, which is eight times slower.
#define SECRET_API_SUBJECT_TO_CHANGE
#include <libsecret/secret.h>
