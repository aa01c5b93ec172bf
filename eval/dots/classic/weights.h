/* All that Dots has learned: a policy and an evaluation for each rule family. */
#pragma once

#include "eval/dots/classic/policy.h"
#include "eval/dots/classic/value.h"
#include "eval/evaluator.h"

typedef struct {
    ValueWeights value[2];
    Policy policy[2];
} DotsWeights;

/* It trains the family that the samples come from, and leaves the other alone. */
extern const Evaluator dots_classic_evaluator;
