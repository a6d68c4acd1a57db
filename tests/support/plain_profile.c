#define SHORT_CUTS 0
#define profile_measure plain_profile_measure
#define profile_free plain_profile_free
#include "profile/measure.c"
