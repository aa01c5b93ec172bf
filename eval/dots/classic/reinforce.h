/* Learning the policy from its games against itself (REINFORCE, with Adam). */
#pragma once

#include "eval/dots/classic/policy.h"
#include "eval/evaluator.h"

/* A weight and its images under the symmetries are one parameter, kept at the lowest index. */
typedef struct {
    float logit[POLICY_SIZE], momentum[POLICY_SIZE], variance[POLICY_SIZE];
} PolicyState;

void import_policy(const Policy *policy, PolicyState *state);
void export_policy(const PolicyState *state, Policy *policy);
bool reinforce_policy(PolicyState *state, RuleFamily family, long games, const TrainingPass *pass);
