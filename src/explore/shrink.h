/* Makes a sequence that finds something as small as it can: first the fewest presses, then the
   fewest frames, then the shortest holds. */
#ifndef ZXGOLD_EXPLORE_SHRINK_H
#define ZXGOLD_EXPLORE_SHRINK_H

#include "base/random.h"
#include "explore/crew.h"

/* Changes `presses`, `found` and `shrink_frames`. What is found stays the same rule or fault. */
void shrink(exploration *result, crew *team, const search_ground *ground, random_stream *random);

#endif
