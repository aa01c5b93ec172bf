#include "games/list.h"

#include "protocol/game_protocol.h"

#define DECLARE(game) extern const GameProtocol game##_protocol;
#define ROW(game) &game##_protocol,
EACH_GAME(DECLARE)

const GameProtocol *protocol_for(const Rules *rules)
{
    static const GameProtocol *const protocols[] = {EACH_GAME(ROW)};
    return protocols[rules_index(rules)];
}
