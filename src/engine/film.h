/* A range of frames as an animated picture. */
#ifndef ZXGOLD_ENGINE_FILM_H
#define ZXGOLD_ENGINE_FILM_H

#include "engine/take.h"

/* Replays the take, and writes as a GIF what a television shows at the end of each frame. */
bool film_save(take *run, uint32_t first_frame, uint32_t last_frame, const char *path, diag *err);

#endif
