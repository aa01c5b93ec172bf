/* The default Reversi evaluation. Each input selects a row of 32 bytes; their sum feeds a small
 * head, of which there is one for every number of empty squares. The head is a linear term plus a
 * rectified layer of 16. All is in integers, so both CPU paths give the same score. */
#pragma once

#include "eval/reversi/network/patterns.h"
#include "eval/reversi/sample.h"

enum {
    NETWORK_WIDTH = 32,
    NETWORK_HIDDEN = 16,
    NETWORK_HEADS = 61,
    ACTIVATION_ONE = 128, /* 1.0 in a row, and in every layer's values. */
    WEIGHT_SHIFT = 10,    /* 1.0 in a head's weights is 1 << WEIGHT_SHIFT. */
    OUTPUT_DISCS = 16,    /* What an output of 1.0 is worth. */
};

typedef struct {
    _Alignas(32) int16_t bias[NETWORK_WIDTH];
    int16_t linear[NETWORK_WIDTH];
    int16_t hidden[NETWORK_WIDTH / 2][NETWORK_HIDDEN][2]; /* Inputs go in pairs. */
    int32_t hidden_bias[NETWORK_HIDDEN];
    int16_t output[NETWORK_HIDDEN];
    int32_t output_bias, unused[7];
} NetworkHead;

typedef struct {
    /* Offset by 128. Byte 2N is unit N and byte 2N+1 is unit 16+N. */
    uint8_t rows[INPUT_ROWS][NETWORK_WIDTH];
    NetworkHead heads[NETWORK_HEADS];
} NetworkWeights;

extern const Evaluator network_evaluator;

ALWAYS_INLINE int network_head_index(Board board)
{
    return min_int(count_bits(board_empties(board)), NETWORK_HEADS - 1);
}

#ifdef CPU_PATH_AVX2
/* The low bytes' sums are recovered at the end, which saves widening each row. */
typedef struct {
    __m256i words, high_bytes;
} RowSum;

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
    __m256i words = _mm256_load_si256((const __m256i *)row);
    sum->words = _mm256_add_epi16(sum->words, words);
    sum->high_bytes = _mm256_add_epi16(sum->high_bytes, _mm256_srli_epi16(words, 8));
    __asm__("" : "+x"(sum->words), "+x"(sum->high_bytes)); /* Or gcc spills every row. */
}

ALWAYS_INLINE int32_t run_head(const NetworkHead *head, const RowSum *sum)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i units[2] = {_mm256_sub_epi16(sum->words, _mm256_slli_epi16(sum->high_bytes, 8)),
                        sum->high_bytes};
    __m256i total = zero, hidden[2];
    _Alignas(32) int32_t pairs[NETWORK_WIDTH / 2];
    for (int half = 0; half < 2; half++) {
        units[half] = _mm256_add_epi16(units[half], ((const __m256i *)head->bias)[half]);
        total = _mm256_add_epi32(
            total, _mm256_madd_epi16(units[half], ((const __m256i *)head->linear)[half]));
        ((__m256i *)pairs)[half] = _mm256_max_epi16(units[half], zero);
        hidden[half] = ((const __m256i *)head->hidden_bias)[half];
    }
    __asm__("" : "+m"(pairs)); /* Broadcasts from memory are free; from registers they are not. */
#pragma GCC unroll 16
    for (int pair = 0; pair < NETWORK_WIDTH / 2; pair++) {
        const __m256i *weights = (const __m256i *)head->hidden[pair];
        __m256i inputs = _mm256_set1_epi32(pairs[pair]);
        hidden[0] = _mm256_add_epi32(hidden[0], _mm256_madd_epi16(inputs, weights[0]));
        hidden[1] = _mm256_add_epi32(hidden[1], _mm256_madd_epi16(inputs, weights[1]));
        __asm__("" : "+x"(hidden[0]), "+x"(hidden[1]));
    }
    __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(hidden[0], WEIGHT_SHIFT),
                                        _mm256_srai_epi32(hidden[1], WEIGHT_SHIFT));
    packed = _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0xD8), zero);
    total = _mm256_add_epi32(total, _mm256_madd_epi16(packed, *(const __m256i *)head->output));
    __m128i rest = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    rest = _mm_add_epi32(rest, _mm_shuffle_epi32(rest, 0x4E));
    rest = _mm_add_epi32(rest, _mm_shuffle_epi32(rest, 0xB1));
    return (int32_t)((uint32_t)_mm_cvtsi128_si32(rest) + (uint32_t)head->output_bias);
}

#else
typedef uint16_t RowHalf __attribute__((vector_size(16), may_alias));

typedef struct {
    RowHalf low_bytes[2], high_bytes[2];
} RowSum;

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
    for (int half = 0; half < 2; half++) {
        sum->low_bytes[half] += ((const RowHalf *)row)[half] & 0xFF;
        sum->high_bytes[half] += ((const RowHalf *)row)[half] >> 8;
    }
}

/* Sums are unsigned so that they wrap as the vector code does, whatever a file holds. */
ALWAYS_INLINE int32_t run_head(const NetworkHead *head, const RowSum *sum)
{
    int16_t units[NETWORK_WIDTH];
    uint32_t hidden[NETWORK_HIDDEN], total = (uint32_t)head->output_bias;
    memcpy(units, sum, sizeof units);
    memcpy(hidden, head->hidden_bias, sizeof hidden);
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        int16_t value = (int16_t)(units[unit] + head->bias[unit]);
        total += (uint32_t)(value * head->linear[unit]);
        units[unit] = (int16_t)max_int(value, 0);
    }
    for (int unit = 0; unit < NETWORK_WIDTH; unit += 2)
        for (int i = 0; i < NETWORK_HIDDEN; i++)
            hidden[i] += (uint32_t)(units[unit] * head->hidden[unit / 2][i][0]) +
                         (uint32_t)(units[unit + 1] * head->hidden[unit / 2][i][1]);
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        total += (uint32_t)(clamp_int((int32_t)hidden[i] >> WEIGHT_SHIFT, 0, INT16_MAX) *
                            head->output[i]);
    return (int32_t)total;
}
#endif

/* `moves` are the mover's, which most callers have at hand. */
ALWAYS_INLINE int network_evaluate(const NetworkWeights *weights, Board board, uint64_t moves)
{
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    pattern_numbers(board, numbers);
    __asm__("" : "+m"(numbers)); /* Loads are cheaper than lane extractions. */
    const uint8_t *rows = (const uint8_t *)&weights->rows;
    RowSum sum = {0};
#pragma GCC unroll 32
    for (unsigned pattern = 0; pattern < PATTERN_COUNT; pattern++)
        add_row(&sum, rows + (size_t)pattern_first_row(pattern) * NETWORK_WIDTH +
                          (size_t)numbers[pattern] * (NETWORK_WIDTH / pattern_scale(pattern)));
    add_row(&sum, weights->rows[mobility_row(moves, 0)]);
    add_row(&sum, weights->rows[mobility_row(board_moves(board_pass(board)), 1)]);
    const NetworkHead *head = &weights->heads[network_head_index(board)];
    __asm__("" : "+r"(head)); /* One register then addresses all of it. */
    int32_t output = run_head(head, &sum);
    output /= (ACTIVATION_ONE << WEIGHT_SHIFT) / (OUTPUT_DISCS * DISC);
    return clamp_int(output, -MAX_ESTIMATE, MAX_ESTIMATE);
}
