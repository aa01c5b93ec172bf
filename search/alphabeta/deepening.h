/* The root of the search: iterative deepening, aspiration windows and several best lines. */
#pragma once

#include "search/alphabeta/restricted.h"

typedef struct {
    int move, score, depth;
    bool exact;
} RootMove;

typedef struct {
    Search *search;
    RootMove moves[MAX_CANDIDATES]; /* Best first. */
    int count;
    Pass pass;

    /* The task at hand: the best of moves[first] up to moves[end] within a window. */
    int first, end, alpha, beta;
    atomic_bool done;
    Node outcome; /* Written by the first thread to finish. */
    Node partial; /* Thread 0's progress. */
} Root;

static void run_root_task(void *context, int thread)
{
    Root *root = context;
    Worker *worker = root->search->workers[thread];
    Candidate candidates[MAX_CANDIDATES];
    int count = root->end - root->first;
    for (int i = 0; i < count; i++)
        candidates[i] = (Candidate){root->moves[root->first + i].move, -i};
    worker->selectivity = root->pass.selectivity;
    worker->unwinding = false;
    worker->nodes++;
    Node node = enter_node(worker, root->pass.depth, root->alpha, root->beta);
    if (is_restricted(worker, 1))
        try_restricted_moves(worker, &node, candidates, count, 0);
    else
        try_moves(worker, &node, candidates, count, 0);
    if (!worker->unwinding && !atomic_exchange(&root->done, true))
        root->outcome = node;
    if (thread == 0)
        root->partial = node;
    search_must_stop(root->search, thread, worker->nodes - worker->counted_nodes);
    worker->counted_nodes = worker->nodes;
}

static void move_up(Root *root, int move, int place)
{
    int from = place;
    while (root->moves[from].move != move)
        from++;
    RootMove moved = root->moves[from];
    memmove(&root->moves[place + 1], &root->moves[place], (size_t)(from - place) * sizeof moved);
    root->moves[place] = moved;
}

/* Runs the task. A move that has beaten alpha takes first place even if the search is cut short. */
static bool search_window(Root *root, int *score)
{
    Search *search = root->search;
    atomic_store(&root->done, false);
    bool together = hook_worth_sharing(search->workers[0], root->pass.depth - 1);
    pool_run(together ? search->pool : NULL, run_root_task, root);
    bool done = atomic_load(&root->done);
    const Node *node = done ? &root->outcome : &root->partial;
    if (node->best_score > root->alpha) {
        move_up(root, node->best_move, root->first);
        RootMove *best = &root->moves[root->first];
        *best = (RootMove){best->move, node->best_score, root->pass.depth, false};
    }
    *score = node->best_score;
    return done;
}

/* One window round 0 tells a win, a draw and a loss apart. */
static bool settle_outcome(Root *root)
{
    int score;
    root->alpha = -SCORE_UNIT;
    root->beta = SCORE_UNIT;
    RootMove before = root->moves[root->first];
    if (!search_window(root, &score))
        return false;
    RootMove *best = &root->moves[root->first];
    *best = (RootMove){score > root->alpha ? best->move : before.move,
                       clamp_int(score, -SCORE_UNIT, SCORE_UNIT), root->pass.depth,
                       root->pass.selectivity == FULL_WIDTH};
    return true;
}

/* A solve's bound lies close to its score, so the next window starts at the bound. */
static void move_window(Root *root, int score, int width, int misses)
{
    int step = width << misses / 3;
    bool failed_high = score >= root->beta;
    root->alpha = failed_high ? score - width : max_int(score - step, -SCORE_INFINITE);
    root->beta = failed_high ? min_int(score + step, SCORE_INFINITE) : score + width;
}

/* Selective searches can contradict each other, and then only a window that never shrinks ends. */
static void grow_window(Root *root, int score, int width, int misses)
{
    int step = width << min_int(misses + 1, 16);
    if (score >= root->beta)
        root->beta = min_int(score + step, SCORE_INFINITE);
    else
        root->alpha = max_int(score - step, -SCORE_INFINITE);
}

/* Finds the best of the moves from `place` up to `end`, changing the window until it holds the
 * score. */
static bool settle_place(Root *root, int place, int end)
{
    enum { MOST_WINDOW_MOVES = 8 };
    root->first = place;
    root->end = end;
    if (root->pass.reaches_end && root->search->limits.only_outcome)
        return settle_outcome(root);
    const Worker *worker = root->search->workers[0];
    int width = root->moves[place].depth ? root->pass.window : 0;
    int score = hook_round_up(worker, root->pass.depth, root->moves[place].score - width / 2);
    root->alpha = width ? score - width : -SCORE_INFINITE;
    root->beta = width ? score + width : SCORE_INFINITE;
    for (int misses = 0; search_window(root, &score); misses++) {
        if (score > root->alpha && score < root->beta) {
            root->moves[place].exact =
                root->pass.reaches_end && root->pass.selectivity == FULL_WIDTH;
            return true;
        }
        if (root->pass.reaches_end && misses < MOST_WINDOW_MOVES)
            move_window(root, score, width, misses);
        else
            grow_window(root, score, width, misses);
    }
    return false;
}

static bool is_candidate(Worker *worker, int move, int ply)
{
    Candidate candidates[MAX_CANDIDATES];
    for (int i = generate_allowed(worker, candidates, ply) - 1; i >= 0; i--)
        if (candidates[i].move == move)
            return true;
    return false;
}

static void follow_table(Worker *worker, Pv *line, int move)
{
    Undo undo;
    TtEntry entry;
    line->moves[line->length++] = move;
    hook_make(worker, move, &undo);
    if (line->length < min_int(line->depth, MAX_PV) &&
        tt_probe(&worker->table, key_at_ply(worker, line->length), &entry) &&
        is_candidate(worker, entry.move, line->length))
        follow_table(worker, line, entry.move);
    hook_unmake(worker, &undo);
}

static void publish(Root *root, int lines)
{
    Analysis *result = root->search->result;
    for (int place = 1; place < lines; place++)
        for (int i = place; i > 0 && root->moves[i].score > root->moves[i - 1].score &&
                            root->moves[i].depth >= root->moves[i - 1].depth;
             i--)
            move_up(root, root->moves[i].move, i - 1);
    result->count = lines;
    for (int i = 0; i < lines; i++) {
        const RootMove *move = &root->moves[i];
        /* A move that a cut-short pass ranked lower is no better than the one above it. */
        double score = (double)move->score / SCORE_UNIT;
        score = i && score > result->lines[i - 1].score ? result->lines[i - 1].score : score;
        result->lines[i] = (Pv){.score = score, .depth = move->depth, .exact = move->exact};
        follow_table(root->search->workers[0], &result->lines[i], move->move);
    }
    search_report(root->search);
}

/* Every move gets the evaluation after it, so there is an answer however soon the search stops. */
static void list_root_moves(Root *root)
{
    Worker *worker = root->search->workers[0];
    Candidate candidates[MAX_CANDIDATES] = {0};
    root->count = generate_allowed(worker, candidates, 0);
    for (int i = 0; i < root->count; i++) {
        Undo undo;
        hook_make(worker, candidates[i].move, &undo);
        candidates[i].order = -hook_evaluate(worker);
        hook_unmake(worker, &undo);
    }
    for (int i = 0; i < root->count; i++) {
        int move = pick_next(candidates, i, root->count);
        root->moves[i] = (RootMove){.move = move, .score = candidates[i].order};
    }
}

static void start_workers(Search *search, atomic_bool *task_done)
{
    for (int thread = 0; thread < pool_size(search->pool); thread++) {
        Worker *worker = search->workers[thread];
        memset(worker, 0, offsetof(Worker, shared));
        worker->search = search;
        worker->table = *search->table;
        worker->thread = thread;
        worker->has_company = pool_size(search->pool) > 1;
        worker->task_done = task_done;
        hook_begin(worker);
    }
}

/* Where time that is saved can be used later, a move that keeps changing gets more of it. */
static bool out_of_time(Search *search, double doubt)
{
    double target = search->limits.target_seconds;
    target *= target < search->limits.seconds ? 0.7 + doubt : 1;
    return atomic_load(&search->stopped) || (target > 0 && search_elapsed(search) >= target);
}

/* The place of the move that must be scored besides the best ones; 0 if there is none. */
static int place_of_also(const Root *root)
{
    const Limits *limits = &root->search->limits;
    int place = root->count - 1;
    while (place > 0 && !(limits->has_also && root->moves[place].move == limits->also))
        place--;
    return place;
}

/* Returns how many lines there are, or 0 if the pass was cut short. */
static int run_pass(Root *root, int lines)
{
    for (int place = 0; place < lines; place++)
        if (!settle_place(root, place, root->count))
            return 0;
    if (place_of_also(root) < lines || lines == MAX_LINES)
        return lines;
    move_up(root, root->search->limits.also, lines);
    return settle_place(root, lines, lines + 1) ? lines + 1 : 0;
}

/* Fills search->result; it has no lines only if the game is over. */
static void deepen(Search *search)
{
    Root root = {.search = search};
    start_workers(search, &root.done);
    list_root_moves(&root);
    int lines = min_int(clamp_int(search->limits.lines, 1, MAX_LINES), root.count);
    bool needs_search = root.count > (search->limits.hurry ? 1 : 0);
    double doubt = 0;
    while (needs_search && !out_of_time(search, doubt) &&
           hook_next_pass(search->workers[0], &root.pass)) {
        int favourite = root.moves[0].move, found = run_pass(&root, lines);
        doubt = 0.7 * doubt + (root.moves[0].move != favourite);
        if (found && search->listener.report)
            publish(&root, found);
    }
    search->listener.report = NULL;
    bool adds_also = place_of_also(&root) >= lines && lines < MAX_LINES;
    if (adds_also)
        move_up(&root, search->limits.also, lines);
    publish(&root, lines + adds_also);
}
