/* Self-play is for the score, and goes on where a side could win by grounding: so the network needs
 * to know neither the komi nor the lead. Most moves are quick, and only take the game on; the
 * others are searched fully and become samples (Wu, "Accelerating self-play learning in Go", 2019).
 * A few moves are random, so that it learns to punish mistakes that it would not make itself. */
#include "search/dots/network/self_play.h"

#include <math.h>
#include <string.h>

#include "eval/dots/classic/weights.h"
#include "eval/dots/network/learning/sample.h"
#include "search/dots/module.h"
#include "search/dots/network/loss_tree.h"
#include "search/tree/gumbel.h"
#include "support/system.h"

enum { ROOT_MOVES = 40, QUICK_DIVISOR = 6, TREE_BYTES = 64 << 20 };
enum { TEACHER_PLAYOUTS = 40, LOSS_PLAYOUTS = 16, TEACHER_ZONE = 4 };
/* A game's first moves are all searched fully: its start is where the chances lie. */
enum { FULL_MOVES = 6, MOST_COPIES = 5 };
static const float FULL_SHARE = 0.3F, CARELESS_RANDOM_SHARE = 0.15F;
static const float SURPRISE_A_COPY = 0.8F; /* In nats. */
static const float DECIDED_SPREAD = 0.3F;  /* With less in doubt than this, the game ends. */
/* Territory takes longer to settle than a fight, so Polish labels look this much further ahead. */
static const float POLISH_HORIZON = 2;
/* Where the score swung by LEAST_SWING dots within SWING_MOVES, the network had misjudged a fight.
 * The game is taken back to before that and played again, for another result of the same fight
 * (Trudeau and Bowling, "Targeted search control in AlphaZero", 2023). */
enum { LEAST_SWING = 8, SWING_MOVES = 12, LEAST_REWIND = 10, MOST_REWIND = 50, REPLAY_MOVES = 80 };

typedef struct {
    int move, undo, target_count;
    int copies;    /* Of its sample, beyond the first. */
    int runner_up; /* The best move that was not played, or 0. */
    bool is_random;
    PolicyTarget targets[MAX_CHILDREN];
    Losses searched, after_runner_up; /* What a full search expects. */
} PlayedMove;

typedef struct {
    _Alignas(64) NetworkScratch *scratch; /* Its root is the game's position. */
    void *threads[1];                     /* The scratch again, as a NetworkTree wants it. */
    Model model;
    const SelfPlay *job;
    Searcher *searcher;
    Random random;
    Tree tree;
    LossTree kept;
    PlayedMove moves[MAX_POINTS + 1];
    Losses estimates[MAX_POINTS + 1]; /* Of the position before each move. */
} TrainingGame;

static void add_target(PlayedMove *played, int move, float share)
{
    uint16_t rounded = (uint16_t)lrintf(share * UINT16_MAX);
    if (rounded)
        played->targets[played->target_count++] =
            (PolicyTarget){(uint16_t)point_of_move(move), rounded};
}

/* The search compares a move with its rivals, so the network learns from one of those as well. */
static void note_losses(TrainingGame *game, const float *improved, int chosen, PlayedMove *played)
{
    const TreeNode *root = game->tree.nodes, *children = root + root->first_child, *rival = NULL;
    Losses sum = {0};
    float total = 0;
    for (int i = 0; i < root->child_count; i++) {
        total += add_losses_below(&game->kept, children + i, improved[i], &sum);
        if (i != chosen && children[i].visits > (rival ? rival->visits : 1))
            rival = children + i;
    }
    mix_losses(&game->scratch->root.dots.field, 0, &played->searched, 1 / total, &sum);
    if (rival && add_losses_below(&game->kept, rival, 1, &played->after_runner_up) > 0)
        played->runner_up = rival->move;
}

/* Each of these returns a child of the tree's root. */
static const TreeNode *search_fully(TrainingGame *game, NetworkTree *rules, const Leaf *root,
                                    PlayedMove *played)
{
    float improved[MAX_CHILDREN];
    tree_start(&game->tree, root);
    start_loss_tree(&game->kept, rules, &game->tree);
    int chosen = gumbel_search(&game->tree, &(TreeGame){evaluate_and_keep, &game->kept},
                               game->job->config->nodes, &game->random, improved);
    note_losses(game, improved, chosen, played);
    float surprise = 0;
    for (int i = 0; i < root->count; i++) {
        add_target(played, root->moves[i].move, improved[i]);
        surprise += improved[i] * logf(improved[i] / root->moves[i].prior + 1e-9F);
    }
    /* There is most to learn where the search overturned the policy. */
    played->copies =
        min_int((int)(surprise / SURPRISE_A_COPY + random_unit(&game->random)), MOST_COPIES - 1);
    return game->tree.nodes + game->tree.nodes->first_child + chosen;
}

/* The last search has often done most of the work. */
static const TreeNode *search_quickly(TrainingGame *game, NetworkTree *rules, const Leaf *root)
{
    Tree *tree = &game->tree;
    const TreeNode *ranked[MAX_CHILDREN];
    if (!tree->count || !tree->nodes->child_count)
        tree_start(tree, root);
    for (int visits = tree->nodes->visits; visits <= game->job->config->nodes / QUICK_DIVISOR;
         visits++)
        tree_visit(tree, &(TreeGame){evaluate_in_tree, rules}, 0, -1);
    tree_ranking(tree, tree->nodes, ranked);
    return ranked[0];
}

static NetworkTree judge_position(TrainingGame *game, Leaf *root)
{
    NetworkTree tree = {{game->job->evaluation.weights.payload, cpu_path(),
                         .least_moves = ROOT_MOVES, .is_root = true},
                        game->threads,
                        NULL};
    /* The other side's baseline is the position before, which is near enough. */
    game->scratch->baselines[game->scratch->root.dots.to_move]->has_pass = false;
    evaluate_in_tree(&tree, 0, NULL, 0, root);
    return tree;
}

static int draw_by_prior(const Leaf *leaf, Random *random)
{
    int choice = 0;
    for (float left = random_unit(random); choice + 1 < leaf->count; choice++) {
        left -= leaf->moves[choice].prior;
        if (left <= 0)
            break;
    }
    return choice;
}

/* Moves without thought leave many fights open at once, as people's games do. */
static void play_carelessly(TrainingGame *game, int moves)
{
    for (; moves; moves--) {
        Leaf root;
        judge_position(game, &root);
        if (!root.count)
            return;
        int choice = random_unit(&game->random) < CARELESS_RANDOM_SHARE
                         ? random_below(&game->random, root.count)
                         : draw_by_prior(&root, &game->random);
        position_play(&game->scratch->root, root.moves[choice].move);
    }
}

/* These two estimate the losses, and return a move, or MOVE_NONE if the game is over. */
static int ask_network(TrainingGame *game, PlayedMove *played, Losses *losses)
{
    NetworkScratch *scratch = game->scratch;
    Leaf root;
    NetworkTree tree = judge_position(game, &root);
    expected_losses(scratch->network, losses);
    if (!root.count)
        present_losses(scratch->network->seen, &scratch->network->seen->dots.field, losses);
    Forecast forecast = forecast_from(scratch->network);
    if (!root.count ||
        (forecast.spread < DECIDED_SPREAD && scratch->root.dots.field.dot_count > ROOT_MOVES))
        return MOVE_NONE;

    bool follows_mistake = played > game->moves && played[-1].is_random;
    played->is_random =
        !follows_mistake && random_unit(&game->random) < game->job->config->random_share;
    if (played->is_random)
        return root.moves[random_below(&game->random, root.count)].move;
    tree.options.least_moves = 0;
    tree.options.is_root = false;
    bool is_full = follows_mistake || played < game->moves + FULL_MOVES ||
                   random_unit(&game->random) < FULL_SHARE;
    const TreeNode *chosen =
        is_full ? search_fully(game, &tree, &root, played) : search_quickly(game, &tree, &root);
    int move = chosen->move;
    tree_reroot(&game->tree, (int)(chosen - game->tree.nodes));
    return move;
}

static void average_playouts(TrainingGame *game, const DotsWeights *weights, Losses *losses)
{
    const NetworkPosition *position =
        position_view(&game->scratch->root, &game->scratch->network->view);
    Model *model = &game->model;
    OpenPoints open;
    Losses one;
    for (int playout = 0; playout < LOSS_PLAYOUTS; playout++) {
        model_start(model, &position->dots, position->dots.to_move);
        model_narrow_zone(model, TEACHER_ZONE);
        list_open_points(&open, model);
        while (play_by_policy(&weights->policy[model->family], model, &open, &game->random))
            continue;
        present_losses(position, &model->field, &one);
        mix_losses(&model->field, 1, losses, 1.0F / LOSS_PLAYOUTS, &one);
    }
}

static int ask_classic(TrainingGame *game, PlayedMove *played, Losses *losses, Error *error)
{
    NetworkPosition *position = &game->scratch->root;
    Evaluation classic = shipped_evaluation(&dots_classic_module);
    average_playouts(game, classic.weights.payload, losses);
    find_inputs(position_view(position, &game->scratch->network->view),
                &game->scratch->network->inputs, NULL);
    if (game->scratch->network->inputs.is_finished)
        return MOVE_NONE;

    SearchOptions *options = &game->searcher->options[rules_index(&dots_rules)];
    options->disabled[PART_CONNECTION_NETWORK] = options->disabled[PART_CYCLES] = true;
    SearchRequest request = {&(Game){.rules = &dots_rules, .position = &position->dots},
                             position->dots.to_move,
                             &classic,
                             {.nodes = TEACHER_PLAYOUTS, .lines = MAX_LINES},
                             {0}};
    Analysis analysis;
    if (!searcher_search(game->searcher, &request, &analysis, error))
        return MOVE_RESIGN;
    int total = 0, chosen = MOVE_NONE;
    for (int i = 0; i < analysis.count; i++)
        total += analysis.lines[i].visits;
    for (const Pv *line = analysis.lines; line < analysis.lines + analysis.count; line++) {
        if (line->visits)
            add_target(played, line->moves[0], (float)line->visits / (float)total);
        chosen = chosen == MOVE_NONE && line->visits ? line->moves[0] : chosen;
    }
    return chosen;
}

/* The network is no teacher of its own estimate, so its label starts from the full search's, or
 * else from the next position's. */
static const Losses *start_of_label(const TrainingGame *game, int turn)
{
    if (!game->job->is_trained)
        return &game->estimates[turn];
    return game->moves[turn].target_count ? &game->moves[turn].searched
                                          : &game->estimates[turn + 1];
}

/* The rest of the game corrected the search's losses to `label`. Most of that correction holds
 * after the runner-up too. */
static void add_runner_up(NetworkPosition *position, const PlayedMove *played, const Losses *label,
                          float result, Text *samples)
{
    const Field *field = &position->dots.field;
    Losses losses;
    for (int colour = BLACK; colour <= WHITE; colour++) {
        for (int cell = 0; cell < field->width * field->height; cell++) {
            float correction = label->at[colour][cell] - played->searched.at[colour][cell];
            losses.at[colour][cell] =
                fminf(fmaxf(played->after_runner_up.at[colour][cell] + correction, 0), 1);
        }
    }
    float change = margin_of_losses(field, &played->after_runner_up) -
                   margin_of_losses(field, &played->searched);
    int undo = position_play(position, played->runner_up);
    add_dots_sample(position, played->targets, 0, &losses, result + change, samples);
    position_undo(position, undo);
}

/* Works backwards from the end, as in TD(lambda). What a random move cost is no fault of those
 * before it. */
static void add_samples(TrainingGame *game, int count, Text *samples)
{
    NetworkPosition *position = &game->scratch->root;
    const Field *field = &position->dots.field;
    Losses *label = &game->estimates[count];
    float result = margin_of_losses(field, label), lambda = (float)game->job->config->lambda;
    if (family_of(&position->dots.setup) == FAMILY_POLISH)
        lambda = 1 - (1 - lambda) / POLISH_HORIZON;
    for (int turn = count - 1; turn >= 0; turn--) {
        const PlayedMove *played = &game->moves[turn];
        mix_losses(field, lambda, label, 1 - lambda, start_of_label(game, turn));
        if (played->is_random) {
            result +=
                margin_of_losses(field, &game->estimates[turn]) - margin_of_losses(field, label);
            *label = game->estimates[turn];
        }
        position_undo(position, played->undo);
        for (int copy = 0; played->target_count && copy <= played->copies; copy++)
            add_dots_sample(position, played->targets, played->target_count, label, result,
                            samples);
        if (played->runner_up)
            add_runner_up(position, played, label, result, samples);
    }
}

/* Returns how many moves were made, or -1 on failure. */
static int play_moves(TrainingGame *game, int longest, Error *error)
{
    game->tree.count = 0;
    for (int count = 0;; count++) {
        PlayedMove *played = memset(&game->moves[count], 0, sizeof *played);
        played->move = game->job->is_trained
                           ? ask_network(game, played, &game->estimates[count])
                           : ask_classic(game, played, &game->estimates[count], error);
        if (played->move == MOVE_RESIGN)
            return -1;
        if (played->move < 0 || count == longest)
            return count;
        played->undo = position_play(&game->scratch->root, played->move);
    }
}

/* The turn from which the score swung most; -1 if it never swung far. */
static int find_swing(const TrainingGame *game, int count)
{
    const Field *field = &game->scratch->root.dots.field;
    float largest = LEAST_SWING;
    int found = -1;
    for (int turn = 0; turn + SWING_MOVES <= count; turn++) {
        float swing = fabsf(margin_of_losses(field, &game->estimates[turn + SWING_MOVES]) -
                            margin_of_losses(field, &game->estimates[turn]));
        found = swing > largest ? turn : found;
        largest = fmaxf(largest, swing);
    }
    return found;
}

static bool play_out(TrainingGame *game, Text *samples, Error *error)
{
    NetworkPosition *position = &game->scratch->root;
    GamePlan plan = start_training_game(position, game->job->generation,
                                        game->job->config->polish_share, &game->random);
    if (game->job->is_trained)
        play_carelessly(game, plan.careless_moves);
    game->searcher->seed = random_next(&game->random);
    searcher_forget(game->searcher);
    int count = play_moves(game, plan.longest, error);
    if (count < 0)
        return false;
    int swing = game->job->is_trained && count > REPLAY_MOVES ? find_swing(game, count) : -1;
    add_samples(game, count, samples);
    if (swing >= 0) {
        int rewind = LEAST_REWIND + random_below(&game->random, MOST_REWIND - LEAST_REWIND + 1);
        for (int turn = 0; turn < swing - rewind; turn++)
            position_play(position, game->moves[turn].move);
        add_samples(game, play_moves(game, REPLAY_MOVES, error), samples);
    }
    return !samples->failed || FAIL_MEMORY(error);
}

bool play_network_game(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error)
{
    size_t size = sizeof(TrainingGame) + network_scratch_size(job->evaluation.weights.payload);
    TrainingGame *game = system_allocate(size);
    if (!game)
        return FAIL_MEMORY(error);
    game->scratch = (NetworkScratch *)(game + 1);
    start_scratch(game->scratch, job->evaluation.weights.payload);
    game->threads[0] = game->scratch;
    game->job = job;
    game->searcher = searcher;
    game->random = (Random){job->seed};
    bool played = tree_allocate(&game->tree, TREE_BYTES, error) && play_out(game, samples, error);
    tree_free(&game->tree);
    system_release(game, size);
    return played;
}
