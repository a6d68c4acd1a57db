/* The picture that shows where two screens differ. */
#ifndef ZXGOLD_REPORT_DIFFERENCE_H
#define ZXGOLD_REPORT_DIFFERENCE_H

#include "scenario/finding.h"

/* Appends a PNG for a finding that has both pictures. Pixels that differ are pure red, on a tint
   that fills their cell; masked areas are hatched; the rest is the actual picture in pale grey. */
void difference_encode(buffer *out, const finding *found);

#endif
