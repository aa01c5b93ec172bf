/* Bytes in a named encoding, to UTF-8, by iconv. */
#pragma once

#include "support/text.h"

typedef struct Decoder Decoder;

/* NULL, with an error that names the encoding, if this build does not have it. */
Decoder *decoder_open(const char *encoding, Error *error);
/* Appends the whole characters at the start of `bytes`, and gives how many bytes those were. False
 * if what follows them is no character. */
bool decoder_run(Decoder *decoder, const char *bytes, size_t length, size_t *used, Text *out);
void decoder_close(Decoder *decoder);

/* The same in one step, for a whole text. */
bool decode_text(const char *encoding, const char *bytes, size_t length, Text *out, Error *error);
