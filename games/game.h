/* The game interface: all that protocol/ and engine/ know about a game. Nothing here is hot. */
#pragma once

#include <stdint.h>

#include "support/text.h"

typedef enum { BLACK, WHITE } Colour;

static inline Colour opponent(Colour colour)
{
    return colour == BLACK ? WHITE : BLACK;
}

/* A move is a point, numbered as its game likes from 0, or one of these. */
enum { MOVE_PASS = -1, MOVE_GROUND = -2, MOVE_RESIGN = -3, MOVE_NONE = -4 };
/* Where a point leaves choices open, such as which chains to close, a move may have one above its
 * point. Choice 0 is the usual one. */
enum { CHOICE_SHIFT = 12, MOVE_POINTS = 1 << CHOICE_SHIFT, UNKNOWN_CHOICE = -1 };

static inline int with_choice(int point, int choice)
{
    return point < 0 ? point : point | choice << CHOICE_SHIFT;
}

static inline int point_of_move(int move)
{
    return move < 0 ? move : move % MOVE_POINTS;
}

static inline int choice_of_move(int move)
{
    return move < 0 ? 0 : move >> CHOICE_SHIFT;
}

enum { MAX_SIDE = 52, MAX_POINTS = MAX_SIDE * MAX_SIDE, MAX_KOMI = 1000 };

enum { MAX_LISTED_GAMES = 4, MAX_RULE_OPTIONS = 4 };

/* All that is fixed before the first move. A game ignores what it has no use for. */
typedef struct {
    int width, height;
    double komi;
    uint8_t
        options[MAX_RULE_OPTIONS]; /* Each game gives them their meaning; 0 is the usual rule. */
    char start[68]; /* A starting position in the game's own notation; empty for the usual one. */
} Setup;

enum { GO_LETTERS = 25 }; /* The widest board that GTP can spell. */

/* GTP's spelling of a point (D4), where the game has another. */
typedef enum { SPELL_NATIVE, SPELL_GO } Spelling;

typedef struct {
    bool has_stone, in_base;
    Colour stone, base;
} Cell;

/* A closed line to draw on the board. */
typedef struct {
    Colour colour;
    int needed; /* The moves that it lacks; 0 if it is closed, and -1 if it only marks a territory.
                 */
    int length;
    const int *cells; /* Each is width * row + column. */
} Outline;

typedef void OutlineVisitor(void *context, const Outline *outline);

typedef struct Game Game;
typedef struct Format Format;
typedef struct SgfDialect SgfDialect;

typedef struct {
    const char *name, *host_name; /* "reversi", and "Othello" as hosts know it. */
    const char *piece;            /* What scores count: "disc". */
    Setup usual;
    bool row_one_on_top;
    bool alternates;       /* Turns alternate strictly, so a colour with no move passes. */
    bool uses_discs;       /* It is drawn as discs on green squares, not as dots on a grid. */
    bool marks_moves;      /* Legal moves are few enough to be marked on the board. */
    int analysed_moves;    /* How many moves an analysis lists, unless it is told. */
    bool tallies_captures; /* What `tally` counts was captured. */
    const SgfDialect *sgf;
    const Format *const *formats; /* Its others, ending with NULL; optional. */
    size_t position_size;

    /* A position is plain data. A failed start or play leaves it as it was. */
    bool (*start)(void *position, const Setup *setup, Error *error);
    /* Reads and makes a move; gives its number and appends its native spelling. */
    bool (*play)(void *position, Colour colour, const char *word, int *move, Text *spelt,
                 Error *error);
    /* Reads a point of the board, free or not. */
    bool (*read_point)(const void *position, const char *word, int *point, Error *error);
    void (*spell_point)(const void *position, int point, Spelling spelling, Text *out);
    /* Optional: what a move that is about to be made needs after its point, such as chains. */
    void (*spell_rest)(const void *position, Colour colour, int move, Spelling spelling, Text *out);
    /* Optional: the choice that `spelling` makes for this point, or UNKNOWN_CHOICE. */
    int (*choice_in)(const void *position, Colour colour, int point, const char *spelling);
    int (*legal)(const void *position, Colour colour, int points[MAX_POINTS]);
    int (*point_at)(const void *position, int column, int row); /* From 0, from the top left. */
    int (*cell_number)(const void *position, int point);        /* width * row + column. */
    Cell (*cell)(const void *position, int point);
    Colour (*to_move)(const void *position);
    bool (*is_over)(const void *position);
    double (*margin)(const void *position); /* Black's lead as things stand, after komi. */
    int (*tally)(const void *position, Colour colour); /* Discs owned or dots captured. */
    int (*moves_left)(const void *position);           /* By both sides, at the most. */
    /* Equal for positions that differ only by a symmetry of the board. */
    uint64_t (*symmetric_key)(const void *position, Colour to_move);
    /* That key once a legal move is made. It may be wrong if the move captures in Dots. */
    uint64_t (*key_after)(const void *position, Colour colour, int move);
    /* Optional: what a player with moves left may do instead of one, MOVE_PASS or MOVE_GROUND. */
    int (*ending_move)(const Setup *setup);
    /* Optional: whether the colour would win by grounding now. */
    bool (*wins_by_grounding)(const void *position, Colour colour);
    /* Optional: the chains that are closed or nearly so. */
    void (*outline)(const void *position, bool with_threats, OutlineVisitor *visit, void *context);
    /* Optional: the name of the opening that ends in this position, or NULL. */
    const char *(*opening_name)(const void *position);
    /* Optional: the name of each such opening in turn, and its moves; NULL past the last. */
    const char *(*named_opening)(int index, const char **moves);
    /* Optional: the first free point that is nobody's territory, or MOVE_NONE. */
    int (*neutral_point)(const void *position);
    /* Optional: places the stones of a named start on an empty board. */
    bool (*lay_start)(Game *game, const char *name, Error *error);
    /* Optional: gives Black so many stones on an empty board. */
    bool (*lay_handicap)(Game *game, int count, Error *error);
    /* Optional: puts the first stones of a varied, even-handed opening. */
    bool (*open_randomly)(Game *game, uint64_t seed, Error *error);
} Rules;

typedef struct {
    Colour colour;
    int move;
    size_t spelling; /* An offset into Game.spellings. */
} Turn;

/* A position and how it arose. A zeroed Game may be started, copied to or freed. */
struct Game {
    const Rules *rules;
    Setup setup;
    void *position;
    Turn *turns;
    int turn_count;
    int setup_count; /* The first turns were placed, not played: undo stops there. */
    /* If `names_mover`, that colour is to move once there are `named_turn` turns, whoever moved
     * last. */
    bool names_mover;
    Colour named_mover;
    int named_turn;
    size_t turn_capacity;
    Text spellings;
};

/* The games of games/list.h. */
const Rules *rules_at(int index); /* NULL past the last. */
int rules_index(const Rules *rules);
/* By either of its names, in any case; NULL with an error if there is none. */
const Rules *find_rules(const char *name, Error *error);

/* Whatever fails here leaves the game as it was. */
bool game_start(Game *game, const Rules *rules, const Setup *setup, Error *error);
bool game_play(Game *game, Colour colour, const char *word, Error *error);
bool game_play_move(Game *game, Colour colour, int move, Error *error);
/* Moves as people type or paste them, each by the side whose turn it is. At the start of a game, an
 * opening's name may come first. On failure some may have
 * been made. */
bool game_play_transcript(Game *game, const char *moves, Error *error);
bool game_undo(Game *game, int count, Error *error);
/* Makes `game` the first `turn_count` turns of `source`, under `setup`. They may be one game. */
bool game_replay(Game *game, const Game *source, const Setup *setup, int turn_count, Error *error);
bool game_copy(Game *game, const Game *source, Error *error);
void game_replace(Game *game, Game *source); /* Moves `source` into `game`. */
void game_free(Game *game);

/* The same game, size, komi and options. */
bool games_share_rules(const Game *game, const Game *other);
const char *game_turn_text(const Game *game, int turn);
/* Only for a game whose turns need not alternate. */
void game_name_mover(Game *game, int turn, Colour mover);
Cell game_cell(const Game *game, int number); /* By width * row + column. */
Colour game_to_move(const Game *game);
/* The colour that will really move next: a forced pass is skipped. */
Colour game_next_mover(const Game *game);
bool game_must_pass(const Game *game, Colour colour);
bool game_is_over(const Game *game);
double game_margin(const Game *game);
bool game_resigned(const Game *game, Colour *loser);
int game_legal(const Game *game, Colour colour, int points[MAX_POINTS]);
void game_spell(const Game *game, Colour colour, int move, Spelling spelling, Text *out);
/* The same without its chains. */
void game_spell_point(const Game *game, int move, Spelling spelling, Text *out);

/* Of the last named position that the game went through; NULL if there is none. */
const char *game_opening_name(const Game *game);
/* B+4, W+1.5, B+R or 0. */
void game_add_result(const Game *game, Text *out);

bool parse_colour(const char *word, Colour *colour, Error *error);
const char *colour_name(Colour colour);

/* "pass", "ground" and "resign"; MOVE_NONE and NULL for anything else. */
int special_move(const char *word);
const char *special_move_name(int move);
