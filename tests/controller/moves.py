"""Commands chosen by chance: some from what the state says is legal, and some from nowhere."""

GUESTS = ("Ann", "Ben", "Cy", "Zoë", "李", "=1+1")
ANY_COMMAND = (
    *("open", "rules", "seat", "buy_in", "rename", "leave", "transfer", "end", "main", "stake"),
    *("cover", "banco", "withdraw", "again", "close", "odds", "throw", "confirm", "count"),
    *("no_throw", "hold", "resume", "pass", "void", "correct", "undo"),
)
# Weighted so that rounds get played, and sittings last.
WEIGHTS = {
    "throw": 30,
    "odds": 30,
    "withdraw": 60,
    "confirm": 150,
    "count": 30,
    "resume": 20,
    "stake": 8,
    "cover": 14,
    "close": 10,
    "main": 4,
    "banco": 12,
    "again": 12,
    "seat": 3,
    "open": 0.1,
    "end": 0.4,
    "correct": 3,
    "undo": 2,
    "pass": 3,
    "rename": 3,
    "transfer": 2,
}


def faces(chance, dice):
    thrown = [chance.randint(1, 6) for _ in range(dice)]
    return thrown[:1] * dice if chance.random() < 0.2 else thrown


def game_and_rules(chance):
    game = chance.choice(("hazard", "paschen") * 5 + ("free",))
    if game == "free":
        return {"game": game, "rules": {"dice": chance.randint(1, 6)}}
    stakes = chance.choice(("counters",) * 8 + ("chips", "none"))
    rules = {
        "stakes": stakes,
        "auto_close": stakes != "counters" and chance.random() < 0.5,
        "setter": chance.choice(("players", "house")),
        "max_stake": chance.choice((None, None, 12)),
        "rounds_per_turn": chance.choice((None, None, 2)),
    }
    if game == "hazard":
        rules["main"] = chance.choice(("called", "called", "thrown", 6))
        rules["losses_to_pass"] = chance.choice((1, 3))
    else:
        rules["pairs_only"] = chance.random() < 0.3
    return {"game": game, "rules": rules}


def any_command(chance, do=None):
    """Well formed, with no thought for the state."""
    do = do or chance.choice(ANY_COMMAND)
    player, other = chance.choice(GUESTS), chance.choice(GUESTS)
    amount = chance.choice((0, 1, 2, 5, 6, 12, 30, 500))
    fields = {
        "open": lambda: {**game_and_rules(chance), "house": chance.choice((0, 15, 1000))},
        "rules": lambda: game_and_rules(chance),
        "seat": lambda: {"player": player, "counters": chance.choice((0, 7, 40, 40, 100))},
        "buy_in": lambda: {"player": chance.choice((player, None)), "amount": amount},
        "rename": lambda: {"player": player, "name": other},
        "leave": lambda: {"player": player},
        "transfer": lambda: {
            "from": chance.choice((player, None)),
            "to": other,
            "amount": amount,
            "reason": "a slip",
        },
        "main": lambda: {"number": chance.randint(5, 9)},
        "stake": lambda: {"amount": amount},
        "cover": lambda: {"player": player, "amount": amount},
        "banco": lambda: {"player": player},
        "withdraw": lambda: {"amount": amount},
        "again": lambda: {"close": chance.random() < 0.5},
        "odds": lambda: {
            "player": player,
            "on": chance.choice(("chance", "main")),
            "amount": amount,
            "against": chance.choice((other, None)),
        },
        "throw": lambda: {"faces": faces(chance, chance.randint(2, 3))},
        "correct": lambda: {"faces": faces(chance, chance.randint(2, 3))},
    }
    return {"do": do, **fields.get(do, dict)()}


def legal_command(chance, state):
    """A command, and whether it keeps to limits that promise it will be accepted."""
    legal = state["legal"]
    weights = [50 if do == state["prompt"]["do"] else WEIGHTS.get(do, 0.6) for do in legal]
    (do,) = chance.choices(list(legal), weights)
    fields = _within(chance, state, do, legal[do])
    return (any_command(chance, do), False) if fields is None else ({"do": do, **fields}, True)


def _up_to(chance, most, step=1):
    return step * chance.choice((most // step, chance.randint(1, min(20, most // step))))


def _within(chance, state, do, limits):
    match do:
        case "open" | "rules" | "seat" | "buy_in" | "rename" | "transfer":
            return None
        case "main":
            return {"number": chance.choice(limits["numbers"])}
        case "stake" | "withdraw":
            return {"amount": _up_to(chance, limits["max"])}
        case "cover":
            player, most = chance.choice(list(limits["players"].items()))
            return {"player": player, "amount": _up_to(chance, most)}
        case "banco" | "leave":
            return {"player": chance.choice(limits["players"])}
        case "again":
            return {"close": limits["can_close"] and chance.random() < 0.5}
        case "throw":
            return {"faces": faces(chance, limits["dice"])}
        case "correct":
            throws = [throw for throw in state["recent"] if throw["seq"] in limits["throws"]]
            if not throws:
                return None
            throw = chance.choice(throws)
            return {"throw": throw["seq"], "faces": faces(chance, len(throw["faces"]))}
        case "odds":
            on, side = chance.choice(list(limits.items()))
            layers = {**side["against"], None: side["house"]}
            player, against, most = chance.choice(
                [
                    (player, against, min(backs, lays))
                    for player, backs in side["players"].items()
                    for against, lays in layers.items()
                    if lays and player != against
                ]
            )
            amount = _up_to(chance, most, side["step"])
            return {"player": player, "on": on, "amount": amount, "against": against}
    return {}


def play(table, chance, entries):
    """Add that many entries, and return the state after each, by its `seq`."""
    states = {}
    while len(states) < entries:
        reply = table.execute(legal_command(chance, table.state())[0])
        if reply.ok:
            states[reply.state["seq"]] = reply.state
    return states
