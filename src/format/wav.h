/* What a machine played, as a WAV file. */
#ifndef ZXGOLD_FORMAT_WAV_H
#define ZXGOLD_FORMAT_WAV_H

#include "base/buffer.h"
#include "machine/model.h"
#include "machine/sound.h"

enum { WAV_RATE = 44100 };

/* Appends 16-bit mono sound for `frames` frames from `from`: the speaker, and the AY's tones,
   noise and envelope. Events before `from` set the starting state. It is for listening to, and
   stops after ten minutes. */
void wav_encode(const sound_log *log, const machine_model *model, moment from, uint32_t frames,
                buffer *out);

#endif
