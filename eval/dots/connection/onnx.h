#pragma once

#include "eval/dots/connection/network.h"

/* The network as an ONNX model, from `planes` [N, PLANES, 7, 7] to the logits `policy` [N, 49] and
 * `value` [N, 1]. */
void write_onnx(const ConnectionWeights *weights, Text *model);
