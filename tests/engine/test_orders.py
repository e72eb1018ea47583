from tests.tabletop import Tabletop, foe, hero

ALWAYS = dict.fromkeys(("advance", "slip", "halt", "opportunity", "first_strike"), "always")
KNIGHT, GHOUL = hero("knight", (2, 2)), foe("ghoul", (2, 3))


def play_a_round(table):
    """Everyone attacks twice and walks off. Returns the clicks that were not rolls, and the rolls."""
    clicks = rolls = 0

    def see_it_through():
        nonlocal clicks, rolls
        while table.last["waiting"]:
            if table.last["attack"]:
                rolls += 1
                table.result("hit" if rolls % 3 else "miss", damage=8)
            else:
                clicks += not table.prompt["automatic"]
                rolls += table.prompt["automatic"]
                table.answer("suggested", total=6)

    for id in table.state()["tokens"]:
        table.turn(id)
        table.act(id, "dodge")
        for _ in range(2):
            for preview in table.send("token.modifiers", token=id)["attacks"][:1]:
                table.declare(id, preview["target"])
                see_it_through()
        x, y = table.at(id)
        table.move(id, (x + 3, y), (x, y))
        see_it_through()
    return clicks, rolls


def shield_wall():
    heroes = [hero(f"hero{n}", (n, 2), traits=["shield"] * (n % 2)) for n in range(4)]
    return Tabletop("tactical", *heroes, *(foe(f"orc{n}", (n, 3)) for n in range(4)))


def test_with_orders_a_round_needs_no_click_beyond_its_rolls():
    clicks, _ = play_a_round(shield_wall())
    assert clicks > 20
    table = shield_wall()
    for side in ("party", "foes"):
        table.override("orders", side=side, orders=ALWAYS)
    clicks, rolls = play_a_round(table)
    assert clicks == 0 and rolls > 16
    log = "\n".join(table.log())
    assert all(word in log for word in ("Advances", "Slips", "fails to Halt", "attack of opportunity"))


def test_a_tokens_own_order_comes_before_its_sides():
    table = Tabletop("tactical", KNIGHT, GHOUL, side_orders={"foes": {"slip": "never", "halt": "never"}})
    table.act("ghoul", "orders", orders={"slip": "ask"})
    orders = {*ALWAYS, "push", "escape", "saddle", "protection", "riposte"} - {"first_strike"}
    assert table.token("ghoul")["orders_in_force"] == dict.fromkeys(orders, "ask") | {"halt": "never"}
    table.act("ghoul", "orders", orders={"slip": None})
    table.miss("knight", "ghoul")
    assert table.asking is None and table.log()[-1] == "Ghoul declines the Slip, by standing order"


def test_a_new_order_answers_the_open_question():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    table.miss("knight", "ghoul")
    table.act("ghoul", "orders", orders={"slip": "always"})
    assert table.forced == {"ghoul": (2, 4), "knight": (2, 3)}


def test_never_cannot_decline_what_is_obligatory():
    table = Tabletop("swashbuckling", KNIGHT, GHOUL | {"orders": {"slip": "never"}})
    table.miss("knight", "ghoul")
    assert table.forced == {"ghoul": (2, 4), "knight": (2, 3)}


def test_orders_from_the_scene_outlast_syncs_and_undo():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    table.turn("knight")
    table.edit("ghoul", orders={"halt": "always"})
    table.sync(KNIGHT, GHOUL)
    table.undo()
    assert table.token("ghoul")["orders"] == {"halt": "always"} and table.state()["turn"] is None


def test_an_automatic_save_suggests_the_better_ability():
    ghoul = GHOUL | {"traits": ["shield"], "sheet": {"str_save": 1, "dex_save": 2}, "orders": {"halt": "always"}}
    table = Tabletop("tactical", KNIGHT | {"orders": {"advance": "always"}}, ghoul)
    table.hit("knight", "ghoul")
    assert (table.prompt["automatic"], table.prompt["suggested"], table.prompt["target_to"]) == (True, "dex", [2, 4])


def test_moving_on_takes_no_attack_whatever_the_orders():
    table = Tabletop("tactical", KNIGHT, hero("squire", (3, 6), orders={"opportunity": "always"}), GHOUL)
    table.move("ghoul", (2, 9))
    table.turn("knight")
    assert table.last["waiting"] is None and table.at("ghoul") == (2, 9) and table.token("squire")["reaction"]
