/* Networks that earlier releases trained. Their weights are read and give the same scores, at about
 * a tenth of the default network's speed. They cannot be trained further. */
#pragma once

#include "eval/reversi/network/network.h"

extern const Evaluator untied_evaluator, narrow_evaluator, wide_evaluator;

Judgement untied_judge(const void *weights, Board board);
Judgement narrow_judge(const void *weights, Board board);
Judgement wide_judge(const void *weights, Board board);
