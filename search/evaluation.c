#include "search/evaluation.h"

#include "support/parse.h"

Evaluation shipped_evaluation(const SearchModule *module)
{
    const Evaluator *evaluator = module->evaluator;
    Stored weights = stored_embedded(evaluator->shipped);
    if (evaluator->packing) {
        weights.payload = evaluator->packing->shipped();
        weights.size = evaluator->weights_size;
    }
    return (Evaluation){module, weights};
}

const SearchModule *module_named(const Rules *rules, const char *name)
{
    const SearchModule *module = module_for(rules);
    while (module && !(module->evaluator->name && same_word(name, module->evaluator->name)))
        module = module->next;
    return module;
}

static bool is_whole(const Evaluator *evaluator, const Stored *weights)
{
    if (evaluator->scaling && (weights->size < sizeof(Architecture) ||
                               !evaluator->scaling->allows(weights->payload, NULL)))
        return false;
    size_t size = evaluator->packing ? evaluator->packing->size
                                     : size_of_weights(evaluator, weights->payload);
    return weights->size == size && (!evaluator->is_sound || evaluator->is_sound(weights->payload));
}

static bool unpack(const Evaluator *evaluator, Stored *weights, Error *error)
{
    if (!stored_accept(weights, &evaluator->kind, error))
        return false;
    if (!is_whole(evaluator, weights))
        return FAIL(error, "damaged: these are not %s weights", weights->kind);
    if (!evaluator->packing)
        return true;
    Stored unpacked;
    if (!stored_allocate(&unpacked, &evaluator->kind, evaluator->weights_size))
        return FAIL_MEMORY(error);
    evaluator->packing->unpack(weights->payload, unpacked.owned);
    stored_free(weights);
    *weights = unpacked;
    return true;
}

bool evaluation_adopt(Evaluation *evaluation, const Rules *rules, Stored *weights, Error *error)
{
    const SearchModule *module = module_for(rules);
    while (module && strcmp(weights->kind, module->evaluator->kind.name) != 0)
        module = module->next;
    if (!(module ? unpack(module->evaluator, weights, error)
                 : FAIL(error, "holds %s, not weights for %s", weights->kind, rules->name))) {
        stored_free(weights);
        return false;
    }
    evaluation_free(evaluation);
    *evaluation = (Evaluation){module, *weights};
    return true;
}

bool evaluation_load(Evaluation *evaluation, const Rules *rules, const char *source, Error *error)
{
    const SearchModule *named = module_named(rules, source);
    if (named) {
        if (!named->evaluator->shipped)
            return FAIL(error, "this build leaves out the weights of '%s'", named->evaluator->name);
        Evaluation shipped = shipped_evaluation(named);
        if (!shipped.weights.payload)
            return FAIL_MEMORY(error);
        evaluation_free(evaluation);
        *evaluation = shipped;
        return true;
    }
    Stored weights;
    return stored_read(&weights, source, NULL, error) &&
           (evaluation_adopt(evaluation, rules, &weights, error) ||
            FAIL_WITHIN(error, "%s", source));
}

bool evaluation_pack(const Evaluation *evaluation, Stored *packed)
{
    const Evaluator *evaluator = evaluation->module->evaluator;
    const Stored *weights = &evaluation->weights;
    if (!evaluator->packing)
        return stored_copy(packed, &evaluator->kind, weights->payload, weights->size);
    if (!stored_allocate(packed, &evaluator->kind, evaluator->packing->size))
        return false;
    evaluator->packing->pack(weights->payload, packed->owned);
    return true;
}

void evaluation_free(Evaluation *evaluation)
{
    stored_free(&evaluation->weights);
}
