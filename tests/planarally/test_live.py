"""The mod in a real PlanarAlly, whose address is in PLANARALLY_URL. Each test leaves its accounts and a game there."""

import re

import pytest
from playwright.sync_api import expect

from tests.planarally.room import ADDRESS, everyone_sees, picture
from tests.planarally.seat import Seat, flat, pointy, square


def paladins_fight(room):
    orc = room.token("Orc", square(1, 4), notes={"AC": 13, "Attack": 5, "Damage": "1d12+3"})
    paladin = room.token("Paladin", square(4, 3), played=True, notes={"AC": 18, "Attack": 4, "Damage": "1d8+3"})
    room.token("Rogue", square(8, 4), played=True, notes={"AC": 14, "Features": "no_melee"})
    room.token("Hobgoblin", square(5, 2), notes={"AC": 15, "Attack": 2, "Damage": "1d8+1"})
    room.fight("third-edition")
    # Nobody is flat-footed once they have had a turn.
    for _ in range(4):
        turn = room.ask("state.get")["state"]["turn"]
        room.dm.page.evaluate("initiativeStore.nextTurn()")
        room.until(lambda state, turn=turn: state["turn"] != turn)
    return orc, paladin


def test_the_paladin_pays_for_his_swing(room):
    orc, _ = paladins_fight(room)
    dm, player = room.dm, room.player
    dm.drag(orc, square(7, 4))
    expect(player.card).to_contain_text("Orc provokes Paladin")
    expect(dm.panel).to_contain_text("Waiting on Paladin")
    everyone_sees(room, **{orc: square(3, 4)})
    picture(room, "provoked")
    player.press("Take the attack")
    player.load_dice(12)
    player.press("Roll")
    expect(dm.card).to_contain_text("Paladin provokes Hobgoblin")
    dm.press("Take the attack")
    expect(dm.card).to_contain_text("Hobgoblin and Orc have Paladin between them")
    picture(room, "flanked")
    dm.load_dice(14)
    dm.press("Roll")
    everyone_sees(room, **{orc: square(7, 4)})
    expect(player.panel).to_contain_text("Hobgoblin hits Paladin for 7")
    assert player.rolls() == ["1d20+4 = 16", "1d8+3 = 8"]
    assert dm.rolls() == [*player.rolls(), "1d20+2+2 = 18", "1d8+1 = 7"]


def test_an_engagement_bonus_is_in_the_roll_and_the_dms_secrets_stay_off_the_players_wire(room):
    wolf = room.token("Wolf", square(6, 3), notes={"AC": 13})
    gerkin = room.token("Gerkin", square(5, 3), played=True, notes={"AC": 14})
    mer = room.token("Mer", square(7, 3), played=True, notes={"Attack": 5, "Damage": "d8+3"})
    ogre = room.token(
        "Zarvok", square(3, 3, 2), span=2, picture=True, name_visible=False, notes={"Attack": 6, "AC": 77}
    )
    lurker = room.token("Lurker", square(5, 4), layer="dm")
    room.token("Stalker", square(9, 1), is_invisible=True)
    dm, player = room.fight("engagement")
    player.menu(wolf, "Attack it…")
    player.panel.get_by_label("Against Wolf").select_option(label="Gerkin")
    picture(room, "aiming")
    player.press("Attack")
    player.press("Miss")
    player.click(mer)
    player.menu(wolf, "Mer attacks it")
    expect(player.card.locator(".edge")).to_have_text("+1")
    picture(room, "engaged")
    player.load_dice(7)
    player.press("Roll")
    expect(player.panel).to_contain_text("Mer attacks Wolf: 13 to hit, hit, 6 damage")
    assert player.rolls() == ["1d20+5+1 = 13", "1d8+3 = 6"]
    for seat in (dm, player):
        expect(seat.page.locator(f'#layers [data-focus="{mer} {wolf}"]')).to_be_attached()

    dm.click(ogre)
    dm.open_tab("Overrides")
    dm.panel.get_by_label("Reason", exact=True).fill("Blessed by Orcus")
    dm.panel.get_by_label("Bonus", exact=True).fill("2")
    dm.panel.get_by_label("Roll", exact=True).select_option("advantage")
    dm.press("Add modifier")
    expect(dm.panel.get_by_role("button", name=re.compile("Remove: .*Orcus"))).to_be_visible()
    dm.menu(gerkin, "Zarvok attacks it")
    expect(dm.card).to_contain_text("Zarvok attacks Gerkin")
    picture(room, "ruling")
    dm.load_dice(10)
    dm.press("Roll")
    expect(player.panel).to_contain_text("Creature 1 hits Gerkin")
    assert dm.rolls()[-1] == "2d20kh1+6+4 = 20"
    dm.menu(gerkin, "Other attacks…")
    dm.panel.get_by_label("Against Gerkin").select_option(lurker)
    dm.press("Attack")
    expect(dm.card).to_contain_text("Gerkin cannot see Lurker")
    dm.press("Miss")
    expect(player.panel).to_contain_text("misses Gerkin")
    posted = player.unsealed()
    heard = "".join(player.frames) + posted
    assert "Gerkin" in posted and "stalker" not in posted.lower()
    assert not re.findall(r'Zarvok|Lurker|Orcus|2d20k|test-key|sheet(?!_names)|"value":77', heard)


@pytest.mark.parametrize(("grid", "hex_at"), [("POINTY_HEX", pointy), ("FLAT_HEX", flat)])
def test_an_advance_with_a_halt_on_hexes_and_its_undo(room, grid, hex_at):
    room.settings(grid_type=grid)
    mer = room.token("Mer", hex_at(3, 3), played=True, notes={"Attack": 5, "Damage": "1d8+3"})
    orc = room.token("Orc", hex_at(4, 3), notes={"AC": 13, "Str save": 3, "Dex save": 1, "Features": "shield"})
    dm, player = room.fight("tactical")
    player.menu(orc, "Mer attacks it")
    player.load_dice(15)
    player.press("Roll")
    expect(player.card).to_contain_text("Advance")
    player.page.mouse.move(600, 500)
    picture(room, f"advance-{grid}")
    player.page.locator('[data-to="5,3"]').click()
    expect(dm.card).to_contain_text("Halt")
    picture(room, f"halt-{grid}")
    dm.load_dice(2)
    dm.press("Roll Strength +3")
    everyone_sees(room, **{orc: hex_at(5, 3), mer: hex_at(4, 3)})
    assert dm.rolls()[-1] == "1d20+3 = 5"
    dm.press("Undo")
    everyone_sees(room, **{orc: hex_at(4, 3), mer: hex_at(3, 3)})


def test_bare_tokens_a_halt_by_standing_order_and_conditions(room):
    mer = room.token("Mer", square(3, 3), played=True)
    orc = room.token("Orc", square(4, 3), notes={"Features": "shield"})
    dm, player = room.fight("tactical")
    room.ask("gm.override", op="orders", side="foes", orders={"halt": "always"})
    dm.load_dice(3)
    player.load_dice(11)
    player.menu(orc, "Mer attacks it")
    player.card.get_by_label("Its own bonus").fill("4")
    player.press("Roll")
    expect(player.card).to_contain_text("15 to hit, and no AC is known")
    player.press("Hit")
    player.card.locator("button.primary", has_text="Push").click()
    everyone_sees(room, **{orc: square(5, 3), mer: square(4, 3)})
    assert dm.rolls() == ["1d20+4 = 15", "1d20 = 3"]
    player.menu(orc, "Other attacks…")
    player.press("Shove")
    player.press("Knock it prone")
    player.press("Decline")
    expect(player.page.locator("#layers .plate")).to_have_text("Prone")
    player.open_tab("Creature")
    player.panel.get_by_label("Add a condition").select_option("poisoned")
    room.until(lambda state: state["tokens"][mer]["conditions"] == ["poisoned"])
    room.enter(dm)
    dm.playing().click(orc)
    dm.open_tab("Creature")
    dm.press("Remove Prone")
    dm.panel.get_by_label("Add a condition").select_option("dead")
    picture(room, "conditions")
    room.until(lambda state: state["tokens"][orc]["conditions"] == ["dead"])
    player.page.wait_for_function("id => state.properties.readonly.data.get(getLocalId(id)).isDefeated", arg=orc)


def test_a_finger_walks_and_the_dms_shift_places(room):
    mer = room.token("Mer", square(3, 3), played=True)
    orc = room.token("Orc", square(4, 3))
    dm, player = room.fight("tactical")
    screen = player.context.new_cdp_session(player.page)
    for type, x in (("touchStart", 3), ("touchMove", 2), ("touchMove", 1), ("touchMove", 0)):
        point = dict(zip("xy", player.on_page(square(x, 3)), strict=True))
        screen.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    dm.press("Decline")
    everyone_sees(room, **{mer: square(0, 3)})
    dm.page.keyboard.down("Shift")
    dm.drag(orc, square(0, 4))
    room.until(lambda state: state["tokens"][orc]["at"] == [0, 4])
    assert "Mer" in room.ask("state.get")["state"]["undo"]


def test_a_question_outlasts_a_reload_of_either_page(room):
    orc, _ = paladins_fight(room)
    dm, player = room.dm, room.player
    dm.drag(orc, square(7, 4))
    expect(player.card).to_contain_text("Orc provokes Paladin")
    room.enter(player)
    expect(player.card).to_contain_text("Orc provokes Paladin")
    room.enter(dm)
    expect(dm.panel).to_contain_text("Waiting on Paladin")
    player.press("Decline")
    everyone_sees(room, **{orc: square(7, 4)})
    dm.press("Undo")
    everyone_sees(room, **{orc: square(1, 4)})
    dm.press("Undo")
    player.page.wait_for_function("initiativeStore.state.turnCounter === 3")


def test_walls_doors_and_floors(room):
    room.emit("Floor.Create", "attic")
    mer = room.token("Mer", square(3, 3), played=True)
    orc = room.token("Orc", square(4, 3))
    bat = room.token("Bat", square(2, 3), floor="attic")
    room.wall("Wall", [200, 0], [200, 150])
    door = room.wall("Door", [200, 150], [200, 200], is_door=True)
    room.wall("Window", [200, 200], [200, 300], vision_obstruction=0)
    dm, player = room.fight("tactical")
    state = room.ask("state.get")["state"]
    assert [(wall["from"], wall["to"], wall.get("door"), wall.get("low", False)) for wall in state["walls"]] == [
        ([4, 0], [4, 3], None, False),
        ([4, 3], [4, 4], "shut", False),
        ([4, 4], [4, 6], None, True),
    ]
    assert [state["tokens"][id]["level"] for id in (mer, bat)] == ["ground", "attic"]
    # Neither the orc behind the door nor the bat upstairs can strike.
    player.drag(mer, square(0, 0))
    everyone_sees(room, **{mer: square(0, 0)})
    player.drag(mer, square(3, 3))
    everyone_sees(room, **{mer: square(3, 3)})
    dm.page.evaluate("id => systems.door.toggleDoor(getLocalId(id))", door)
    room.until(lambda state: any(wall.get("door") == "open" for wall in state["walls"]))
    player.drag(mer, square(0, 3))
    expect(dm.card).to_contain_text("Mer provokes Orc")
    dm.press("Decline")
    everyone_sees(room, **{mer: square(0, 3)})
    dm.click(orc)
    dm.page.keyboard.press("Alt+PageUp")
    room.until(lambda state: state["tokens"][orc]["level"] == "attic")


def test_keys_walk_a_picture_and_other_moves_place_it(room):
    ogre = room.token("Ogre", square(3, 3, 2), span=2, picture=True)
    mer = room.token("Mer", square(2, 3), played=True)
    dm, player = room.fight("tactical")
    assert room.ask("state.get")["state"]["tokens"][ogre]["size"] == "large"
    dm.click(ogre)
    dm.page.keyboard.press("ArrowRight")
    expect(player.card).to_contain_text("Ogre provokes Mer")
    dm.page.keyboard.press("ArrowRight")
    expect(dm.panel).to_contain_text("Waiting on Mer")
    everyone_sees(room, **{ogre: square(3, 3, 2)})
    player.press("Decline")
    everyone_sees(room, **{ogre: square(4, 3, 2)})
    for key in ("ArrowRight", "ArrowRight", "Numpad3"):
        dm.page.keyboard.press(key)
    everyone_sees(room, **{ogre: square(7, 4, 2)})
    dm.page.keyboard.press("Control+z")
    everyone_sees(room, **{ogre: square(7, 4, 2)})

    # A bent drag goes round the ogre's reach, and others see nothing of it until it is dropped.
    player.carry(mer, square(2, 0), square(10, 0), square(10, 3))
    picture(room, "drag")
    dm.sees(**{mer: square(2, 3)})
    player.page.mouse.up()
    everyone_sees(room, **{mer: square(10, 3)})
    # A move that arrives for the token in hand wins.
    player.carry(mer, square(11, 3))
    room.ask("token.move", token=mer, path=[[10, 5]], mode="forced")
    dm.sees(**{mer: square(10, 5)})
    player.page.mouse.up()
    everyone_sees(room, **{mer: square(10, 5)})


def test_fog_a_curtain_a_sense_and_a_grapple_that_drags(room):
    mist = room.add("Mist", type_="circle", x=225, y=225, radius=60, viewing_angle=None, fill_colour="#8888")
    mer = room.token("Mer", square(3, 3), played=True, notes={"Attack": 5, "Str modifier": 3})
    orc = room.token("Orc", square(4, 3), notes={"AC": 13, "Str modifier": 3})
    room.wall("Drape", [500, 0], [500, 100], movement_obstruction=False)
    dm, player = room.fight("engagement")
    dm.shape_tab(mist).get_by_label("This shape is fog or darkness").check()
    picture(room, "marked")
    state = room.until(lambda state: state["terrain"])
    assert sorted(state["terrain"][0]["cells"]) == [[3, 4], [4, 3], [4, 4], [4, 5], [5, 4]]
    assert [wall.get("curtain") for wall in state["walls"]] == [True]
    room.enter(dm)
    tab = dm.playing().shape_tab(mer)
    tab.get_by_text("More figures").click()
    tab.get_by_label("Blindsight", exact=True).first.fill("10")
    dm.page.keyboard.press("Tab")
    picture(room, "senses")
    room.until(lambda state: state["tokens"][mer]["senses"] == {"blindsight": 10})
    room.enter(dm)

    player.playing().menu(orc, "Other attacks…")
    player.press("Attack")
    expect(player.card).to_contain_text("Orc cannot see Mer")
    player.press("Take it back")
    player.menu(orc, "Other attacks…")
    player.press("Grapple")
    player.press("It is grappled")
    player.drag(mer, square(1, 3))
    everyone_sees(room, **{mer: square(1, 3), orc: square(2, 3)})
    room.enter(dm)
    dm.playing().click(orc)
    dm.open_tab("Creature")
    expect(dm.panel.get_by_label("Grappled by", exact=True)).to_have_value(mer)
    picture(room, "grappled")
    dm.press("Break free")
    player.load_dice(2)
    player.press(re.compile("^Roll Athletics"))
    dm.load_dice(3)
    dm.press(re.compile("^Roll Athletics"))
    room.until(lambda state: state["tokens"][orc]["conditions"] == [])
    assert dm.rolls() == ["1d20+3 = 5", "1d20+3 = 6"]
    dm.press("Undo")
    room.until(lambda state: state["tokens"][orc]["sources"] == {"grappled": [mer]})
    dm.press("Redo")
    expect(player.page.locator("#layers .plate")).to_have_count(0)

    dm.panel.get_by_label("Add a condition").select_option("frightened")
    dm.panel.get_by_label("Frightened by", exact=True).select_option(label="Mer")
    room.until(lambda state: state["tokens"][orc]["sources"] == {"frightened": [mer]})


def test_a_players_lists_leave_out_an_unlisted_monster_in_the_dark(room):
    room.settings(full_fow=True)
    mer = room.token("Mer", square(3, 3), played=True)
    torch = {"value": 15, "dim": 0, "colour": "#0000", "border_colour": "#0000", "angle": 360, "direction": 0}
    lit = dict.fromkeys(["active", "vision_source", "visible"], True)
    room.emit("Shape.Options.Aura.Create", {"shape": mer, "uuid": room.mark, "name": "Torch", **torch, **lit})
    for name, x in (("Orc", 4), ("Lurker", 8)):
        room.emit(
            "Initiative.Option.Set", {"shape": room.token(name, square(x, 3)), "option": "isVisible", "value": False}
        )
    _, player = room.fight("tactical")
    player.click(mer)
    player.open_tab("Creature")
    player.press("Focus")
    expect(player.panel.get_by_role("form", name="Focus").locator("option:not([value=''])")).to_have_text(["Orc"])


def test_the_shapes_tab_is_kept(room):
    orc = room.token("Orc", square(8, 1))
    room.token("Mer", square(2, 3), played=True)
    dm, player = room.fight("tactical")
    tab = dm.shape_tab(orc)
    for label, text in {"Side": "guards", "Reach": "10", "Speed": "45", "AC": "17"}.items():
        tab.get_by_label(label, exact=True).fill(text)
        dm.page.keyboard.press("Tab")
    picture(room, "tab")
    tab.get_by_text("Features", exact=True).click()
    tab.get_by_label("Sentinel (2014)").check()
    token = room.until(lambda state: state["tokens"][orc]["features"])["tokens"][orc]
    assert [token[key] for key in ("side", "reach", "speed", "sheet")] == ["guards", 10, 45, {"ac": 17}]
    room.enter(dm)
    tab = dm.shape_tab(orc)
    expect(tab.get_by_label("Side")).to_have_value("guards")
    expect(tab.get_by_label("Reach", exact=True)).to_have_value("10")
    tab.get_by_label("Reach", exact=True).fill("")
    dm.page.keyboard.press("Tab")
    room.until(lambda state: state["tokens"][orc]["reach"] == 5)
    assert not re.findall(r"Tracker.(?:Create|Update)|Reach|Speed\b|sheet(?!_names)", "".join(player.frames))


def test_play_goes_on_while_the_sidecar_is_down(room, sidecar):
    mer = room.token("Mer", square(3, 3), played=True)
    orc = room.token("Orc", square(4, 3))
    dm, player = room.fight("tactical")
    player.carry(mer, square(0, 3))
    sidecar.kill()
    player.page.mouse.up()
    everyone_sees(room, **{mer: square(0, 3)})
    expect(player.panel).to_be_hidden()
    dm.drag(orc, square(1, 3))
    everyone_sees(room, **{orc: square(1, 3)})
    picture(room, "down")
    sidecar.start()
    player.playing().drag(mer, square(0, 6))
    expect(dm.card).to_contain_text("Mer provokes Orc")


def test_a_fight_with_no_grid_in_fog_that_ends_with_initiative(room):
    room.settings(use_grid=False, full_fow=True)
    mer = room.token("Mer", [160, 170], played=True)
    room.token("Orc", [212, 170])
    wolf = room.token("Wolf", [440, 170], notes={"Conditions": "prone"})
    room.wall("Wall", [300, -500], [300, 900])
    dm, player = room.fight("tactical")
    assert room.ask("state.get")["state"]["tokens"][wolf]["at"] == [8.3, 2.9]
    player.drag(mer, [20, 170])
    expect(dm.card).to_contain_text("Mer provokes Orc")
    picture(room, "fog")
    dm.press("Decline")
    dm.page.get_by_text("INI", exact=True).click()
    room.until(lambda state: state["status"] == "ended")
    expect(player.panel).to_be_hidden()
    dm.page.get_by_text("INI", exact=True).click()
    player.playing()


def test_a_group_shares_its_turn_and_big_creatures_fit_their_hexes(room):
    room.settings(grid_type="POINTY_HEX")
    room.emit("Group.Create", {"uuid": room.mark, "character_set": "123", "creation_order": "incrementing"})
    first = room.token("Goblin", pointy(1, 1), group=room.mark)
    second = room.token("Imp", pointy(1, 2), group=room.mark)
    room.emit("Initiative.Remove", second)
    room.emit("Initiative.Option.Set", {"shape": first, "option": "isGroup", "value": True})
    room.token("Mer", pointy(-4, 9), played=True)
    ogres = {
        room.token(f"Ogre {x}", [x, 100], span=2, picture=True, size_x=2, size_y=2, odd_hex_orientation=odd): odd
        for x, odd in ((250, False), (450, True))
    }
    dm, _ = room.fight("tactical")
    assert room.ask("state.get")["state"]["turn"]["with"] == [second]
    for ogre in ogres:
        dm.drag(ogre, [dm.centre(ogre)[0], 300])
        # Where the sidecar leaves it is where PlanarAlly itself would snap it to.
        dm.page.wait_for_function("id => !idMap.get(getLocalId(id)).preventSync", arg=ogre)
        centre = dm.centre(ogre)
        assert abs(centre[1] - 300) < 30
        dm.page.evaluate("id => idMap.get(getLocalId(id)).snapToGrid()", ogre)
        everyone_sees(room, **{ogre: centre})


def test_the_dm_looks_elsewhere_leaves_and_comes_back_in_two_tabs(room):
    mer = room.token("Mer", square(3, 3), played=True)
    orc = room.token("Orc", square(4, 3))
    room.dm.context.add_init_script("""window.sockets = [];
        WebSocket = new Proxy(WebSocket, {construct: (Real, args) => sockets[sockets.push(new Real(...args)) - 1]})""")
    dm, player = room.fight("tactical")
    player.menu(orc, "Mer attacks it")
    player.press("Miss")
    room.emit("Location.New", "Inn")
    expect(dm.panel).to_contain_text("Melee rules ready")
    expect(player.panel).to_be_hidden()
    room.emit("Location.Change", {"location": room.location, "users": [room.dm_name]})
    expect(dm.playing().page.locator(f'[data-focus="{mer} {orc}"]')).to_be_attached()
    dm.page.locator("#rm-settings").click()
    dm.page.get_by_text("Exit", exact=True).click()
    expect(dm.page.locator(".ms")).to_have_count(0)
    dm.page.go_back()
    room.look(dm.playing())
    # PlanarAlly loads the whole board again when its connection comes back.
    dm.page.evaluate("sockets.filter(({url}) => url.includes('socket.io')).forEach(socket => socket.close())")
    dm.page.wait_for_function("!state.game.reactive.isConnected")
    dm.page.wait_for_function("state.game.reactive.isConnected && sockets.at(-1).readyState === 1")
    other = Seat(dm.context)
    room.enter(other)
    expect(other.playing().page.locator(f'[data-focus="{mer} {orc}"]')).to_be_attached()
    player.playing().drag(mer, square(0, 3))
    expect(other.card).to_contain_text("Mer provokes Orc")
    other.press("Decline")
    everyone_sees(room, **{mer: square(0, 3)})
    # Both tabs relayed the walk, and it was made once.
    other.press("Undo")
    everyone_sees(room, **{mer: square(3, 3)})
    assert other.errors == []


def test_the_dm_uploads_the_mod_and_pairs(room, sidecar):
    room.token("Mer", square(3, 3), played=True)
    dm = room.dm
    room.enter(dm)
    room.upload()
    picture(room, "unpaired")
    assert dm.pair(sidecar)["origin"] == ADDRESS
    expect(dm.panel).to_contain_text("Melee rules ready")
    picture(room, "paired")
    dm.page.get_by_text("INI", exact=True).click()
    dm.playing()
    room.enter(room.player)
    assert room.ask("state.get")["state"]["preset"] == "tactical"
    room.player.playing().open_tab("Orders")
    expect(room.player.panel.get_by_label("Advance for Mer").locator(":checked")).to_have_text(
        "As its side (when it matters)"
    )
    for tab in ("Creature", "Orders", "Rules", "Log"):
        dm.open_tab(tab)
        picture(room, tab)
    with sidecar.client() as owner:
        owner.send("pair.revoke", pairing=owner.send("pair.list")["pairings"][0]["id"])
    expect(dm.panel).to_contain_text("Pair again")
    expect(room.player.panel).to_be_hidden()


def test_a_charge_is_declared_before_the_roll_and_so_has_its_bonus(room):
    room.token("Mer", square(3, 3), played=True, notes={"Attack": 5})
    orc = room.token("Orc", square(4, 3), notes={"AC": 13})
    _, player = room.fight("third-edition")
    player.menu(orc, "Other attacks…")
    player.panel.get_by_text("Special attack").click()
    player.panel.get_by_label("Charge").check()
    player.press("Attack")
    expect(player.card).to_contain_text("Special attack: Charge")
    player.load_dice(6)
    player.press("Roll")
    expect(player.panel).to_contain_text("Mer attacks Orc: 13 to hit, hit")
