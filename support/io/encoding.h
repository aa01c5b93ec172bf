/* Bytes in a named encoding, to UTF-8, by iconv. */
#pragma once

#include "support/text.h"

typedef struct Decoder Decoder;

/* NULL, with an error that names the encoding, if this build does not have it. */
Decoder *decoder_open(const char *encoding, Error *error);
/* Appends the whole characters at the start of `bytes`, and gives how many bytes those were. False
 * if what follows them is no character. A length of 0 ends the text. */
bool decoder_run(Decoder *decoder, const char *bytes, size_t length, size_t *used, Text *out);
void decoder_close(Decoder *decoder);

/* The same in one step, for a whole text. The error names the setting that could mend it. */
bool decode_text(const char *encoding, const char *bytes, size_t length, Text *out, Error *error);
/* Names the byte, and that setting. */
bool fail_to_decode(const char *encoding, char byte, Error *error);
/* Whether bytes that no encoding is named for are UTF-8. */
bool check_utf8(const char *bytes, size_t length, Error *error);
