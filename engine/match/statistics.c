#include "engine/match/statistics.h"

#include <math.h>

/* Added to every kind of pair, so that a short run of equal results does not look certain. */
static const double SPRT_PRIOR = 0.5;

typedef struct {
    double count, mean, squares; /* The sum of squared distances from the mean. */
} Moments;

static Moments moments_of(const Pentanomial *results, double prior)
{
    Moments moments = {0};
    for (int i = 0; i < 5; i++) {
        moments.count += (double)results->pairs[i] + prior;
        moments.mean += ((double)results->pairs[i] + prior) * i / 4;
    }
    moments.mean = moments.count > 0 ? moments.mean / moments.count : 0.5;
    for (int i = 0; i < 5; i++)
        moments.squares += ((double)results->pairs[i] + prior) * pow(i / 4.0 - moments.mean, 2);
    return moments;
}

static double elo_of(double score)
{
    return score <= 0 ? -INFINITY : score >= 1 ? INFINITY : 400 * log10(score / (1 - score));
}

static double score_of(double elo)
{
    return 1 / (1 + pow(10, -elo / 400));
}

Rating rate_pairs(const Pentanomial *results)
{
    Moments moments = moments_of(results, 0);
    double mean = moments.mean, below = 1, above = 1;
    if (moments.count > 1 && moments.squares > 0) {
        below = above = 1.96 * sqrt(moments.squares / (moments.count - 1) / moments.count);
    } else if (moments.count > 1) {
        /* Equal pairs have no variance, but this share of other results could have gone unseen. */
        double unseen = 1 - pow(0.025, 1 / moments.count);
        below = unseen * mean;
        above = unseen * (1 - mean);
    }
    return (Rating){mean, fmax(below, above), elo_of(mean), elo_of(mean - below),
                    elo_of(mean + above)};
}

/* The normal approximation, with the variance that was observed. */
double sprt_log_ratio(const Sprt *sprt, const Pentanomial *results)
{
    Moments seen = moments_of(results, 0), padded = moments_of(results, SPRT_PRIOR);
    double low = score_of(sprt->elo0), high = score_of(sprt->elo1);
    return seen.count * (high - low) * (2 * seen.mean - low - high) /
           (2 * padded.squares / padded.count);
}

double sprt_lower_bound(const Sprt *sprt)
{
    return log(sprt->beta / (1 - sprt->alpha));
}

double sprt_upper_bound(const Sprt *sprt)
{
    return log((1 - sprt->beta) / sprt->alpha);
}

SprtVerdict sprt_verdict(const Sprt *sprt, const Pentanomial *results)
{
    double ratio = sprt_log_ratio(sprt, results);
    return ratio >= sprt_upper_bound(sprt)   ? SPRT_H1
           : ratio <= sprt_lower_bound(sprt) ? SPRT_H0
                                             : SPRT_UNDECIDED;
}
