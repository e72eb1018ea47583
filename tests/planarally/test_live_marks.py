"""Ground, mounts and seals in a real PlanarAlly, as in test_live.py."""

import json
import re

from playwright.sync_api import expect

from tests.planarally.room import everyone_sees, picture
from tests.planarally.seat import square

SECRET_TITLE = "Melee Sidecar: keeps my answers private"
POST = """async message => {
    const {roomCreator, roomName} = state.game.reactive;
    const query = new URLSearchParams({user: roomCreator, room: roomName, EIO: 4, transport: "websocket"});
    const socket = new WebSocket(`ws://${location.host}/socket.io/?${String(query).replaceAll("+", "%20")}`);
    await new Promise(done => socket.onmessage = ({data}) => {
        if (data.startsWith("0")) socket.send("40/planarally,");
        if (data.startsWith("40")) socket.send(`42/planarally,1${JSON.stringify(["DataBlock.Save", message])}`);
        if (data.startsWith("43")) done(socket.close());
    });
}"""


def secret_notes(seat):
    return seat.page.evaluate("[...state.notes.reactive.notes.keys()]")


def test_a_push_over_a_drop_that_the_dm_has_marked(room):
    pit = room.add("Pit", type_="rect", x=250, y=100, width=100, height=150, fill_colour="#3338")
    mer = room.token("Mer", square(3, 3), played=True)
    orc = room.token("Orc", square(4, 3))
    dm, player = room.fight("tactical")
    dm.shape_tab(pit).get_by_label("This shape is", exact=True).select_option(label="A drop")
    picture(room, "drop-marked")
    (patch,) = room.until(lambda state: state["terrain"])["terrain"]
    assert (patch["kind"], sorted(patch["cells"])) == ("drop", [[x, y] for x in (5, 6) for y in (2, 3, 4)])
    room.enter(dm)
    dm.playing()
    player.playing().menu(orc, "Mer attacks it")
    player.press("Hit")
    expect(player.card).to_contain_text("over the edge")
    picture(room, "drop-offered")
    player.card.locator("button.primary").click()
    dm.load_dice(2)
    dm.card.get_by_role("button", name="Roll").first.click()
    everyone_sees(room, **{orc: square(5, 3), mer: square(4, 3)})
    expect(dm.panel).to_contain_text("Orc goes over a drop")
    room.emit("Shapes.Layer.Change", {"uuids": [pit], "layer": "dm", "floor": "ground"})
    room.until(lambda state: [patch.get("secret") for patch in state["terrain"]] == [True])


def test_a_walk_ends_at_a_secret_hazard_beyond_difficult_ground(room):
    box = {"type_": "rect", "y": 150, "width": 50, "height": 50, "fill_colour": "#3338"}
    mud = room.add("Mud", x=200, **box)
    room.add("Spikes", layer="dm", x=300, notes={"Ground": "hazard"}, **box)
    mer = room.token("Mer", square(3, 3), played=True)
    dm, player = room.fight("tactical")
    dm.shape_tab(mud).get_by_label("This shape is", exact=True).select_option(label="Difficult ground")
    terrain = room.until(lambda state: len(state["terrain"]) == 2)["terrain"]
    assert {patch["kind"]: patch["cells"] for patch in terrain} == {"difficult": [[4, 3]], "hazard": [[6, 3]]}
    assert not re.findall("Spikes|Ground: ", "".join(player.frames))
    player.drag(mer, square(9, 3))
    everyone_sees(room, **{mer: square(6, 3)})
    expect(player.panel).to_contain_text("Mer comes upon a hidden hazard")


def test_a_rider_goes_with_its_mount_and_the_dm_hears_of_a_long_reach(room):
    horse = room.token("Horse", square(3, 3, 2), span=2, played=True)
    mer = room.token("Mer", square(3, 3), played=True)
    dm, player = room.fight("tactical")
    tab = player.shape_tab(mer)
    tab.get_by_label("Rides").select_option(label="Horse")
    tab.get_by_label("Reach", exact=True).fill("200")
    player.page.keyboard.press("Tab")
    expect(dm.panel).to_contain_text("Mer's reach has been changed from 5 to 200")
    picture(room, "rides")
    room.until(lambda state: state["tokens"][mer]["mount"] == horse)
    dm.drag(mer, square(7, 3))
    everyone_sees(room, **{mer: square(7, 3), horse: square(7, 3, 2)})


def test_a_player_can_neither_read_nor_answer_anothers_halt(room):
    mer = room.token("Mer", square(3, 3), played=True, notes={"Features": "shield"})
    orc = room.token("Orc", square(4, 3))
    bob = room.invite(f"bob-{room.mark}")
    bob.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: bob.frames.append(frame)))
    dm, player = room.fight("tactical")
    room.enter(bob)
    bob.playing()
    player.click(mer)
    player.open_tab("Creature")
    player.press("Dodge")
    room.until(lambda state: state["tokens"][mer]["stances"])
    dm.press("Undo")
    dm.menu(mer, "Orc attacks it")
    dm.press("Hit")
    dm.card.locator("button.primary").click()
    expect(player.card).to_contain_text("Halt")
    expect(bob.panel).to_contain_text("Waiting on Mer")
    assert ['"prompts":[{' in seat.unsealed() for seat in (player, bob)] == [True, False]
    assert not any("prompts" in frame for frame in bob.frames)
    (note,) = secret_notes(player)
    assert [seat.page.evaluate("id => systems.notes.downloadNote(id)", note) for seat in (dm, bob)] == [True, False]

    # He posts an answer in her name, and then a copy of all that he has overheard.
    before = room.ask("state.get")
    copies = [json.loads(frame.partition(",")[2])[1] for frame in bob.frames if "DataBlock.Saved" in frame]
    fields = {"prompt": before["prompts"][0]["id"], "option": "decline"}
    request = {"fight": room.encounter, "type": "prompt.answer", "fields": fields, "extras": {"ticket": "1"}}
    forged = {"kind": "ask", "user": room.player_name, "tab": "1", "to": None, "body": {"id": "1", "body": request}}
    for message in [{**copies[0], "data": json.dumps(forged)}, *copies]:
        bob.page.evaluate(POST, message)
    assert any("prompt.answer" in frame for frame in player.frames)
    assert room.ask("state.get")["revision"] == before["revision"]
    picture(room, "sealed")
    # She deletes her note, and plays on under a new secret.
    player.page.evaluate("id => systems.notes.removeNote(id, true)", note)
    player.page.wait_for_function("state.notes.reactive.notes.size")
    (new,) = secret_notes(player)
    assert new != note
    dm.page.wait_for_function("id => state.notes.reactive.notes.has(id)", arg=new)
    player.load_dice(2)
    player.card.get_by_role("button", name="Roll").first.click()
    everyone_sees(room, **{mer: square(2, 3), orc: square(3, 3)})


def test_no_note_of_another_players_cuts_one_off(room):
    mer = room.token("Mer", square(3, 3), played=True)
    room.token("Orc", square(4, 3))
    bob = room.invite(f"bob-{room.mark}")
    # Before her first visit he makes notes like hers, more than a page of them, and shows them to everyone.
    named = f"melee-sidecar {json.dumps([room.dm_name, 'Crypt & co', room.player_name], separators=(',', ':'))}"
    for id in [named, *(f"!{room.mark}{number}" for number in range(30))]:
        room.note(id, SECRET_TITLE, "He knows this", seat=bob)
        room.emit("Note.Access.Add", {"note": id, "name": "default", "can_view": True, "can_edit": False}, seat=bob)
    dm, player = room.fight("tactical")
    (note,) = secret_notes(player)
    # A shape that he draws can carry a false copy of hers to the DM's page.
    false = room.note(note, SECRET_TITLE, "He knows this", seat=bob)
    box = {"uuid": room.mark, "name": "Box", "type_": "rect", "x": 0, "y": 0, "width": 9, "height": 9}
    shape = room.plain | box | {"fill_colour": "#000", "notes": [false]}
    room.emit("Shape.Add", {"shape": shape, "floor": "ground", "layer": "tokens", "temporary": True}, seat=bob)
    dm.page.wait_for_function("id => state.notes.reactive.notes.get(id).text === 'He knows this'", arg=note)
    player.drag(mer, square(0, 3))
    expect(dm.card).to_contain_text("Mer provokes Orc")
    # Both find the same note again after a reload.
    for seat in (player, dm):
        room.enter(seat)
    dm.press("Decline")
    everyone_sees(room, **{mer: square(0, 3)})
    assert secret_notes(player.playing()) == [note]


def test_ctrl_z_after_a_walk_that_was_stopped_and_cancelled_moves_nobody(room):
    mer = room.token("Mer", square(3, 3), played=True)
    room.token("Orc", square(4, 3))
    dm, player = room.fight("tactical")
    player.drag(mer, square(0, 3))
    dm.press("Cancel it")
    everyone_sees(room, **{mer: square(3, 3)})
    player.page.keyboard.press("Control+z")
    player.open_tab("Creature")
    player.press("Dodge")
    assert room.until(lambda state: state["tokens"][mer]["stances"])["tokens"][mer]["at"] == [3, 3]
    everyone_sees(room, **{mer: square(3, 3)})


WARDEN = """Armor Class 15
Hit Points 30
Speed 20 ft.
Challenge 2 (450 XP)
Actions
Pole. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage.
Root. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d4 + 4) piercing damage, and the target is
grappled (escape DC 14)."""


def test_the_dm_pastes_a_stat_block_and_picks_among_its_attacks(room):
    orc = room.token("Orc", square(4, 3, 2), span=2, notes={"HP": 30})
    mer = room.token("Mer", square(3, 3), played=True, notes={"AC": 12})
    dm, player = room.fight("tactical")
    tab = dm.shape_tab(orc)
    tab.get_by_text("Paste a stat block").click()
    tab.get_by_label("Stat block").press_sequentially("Bog Warden\nLarge plant, neutral\n")
    dm.page.keyboard.insert_text(WARDEN)
    tab.get_by_role("button", name="Read it").click()
    expect(tab.get_by_role("status")).to_contain_text("The figures are now those of Bog Warden.")
    expect(tab.get_by_label("AC", exact=True)).to_have_value("15")
    assert room.until(lambda state: state["tokens"][orc]["speed"] == 20)["tokens"][orc]["size"] == "large"
    tab.get_by_text("Other attacks").click()
    tab.get_by_role("button", name="Add an attack").click()
    tab.get_by_role("group", name="Attack 4", exact=True).get_by_label("Its reach, ft").fill("15")
    dm.page.keyboard.press("Tab")
    picture(room, "attacks")
    expect(dm.page.locator("#selection-values > :visible")).to_have_text(["HP", "30", "AC", "15"])
    assert room.until(lambda state: state["tokens"][orc]["reach"] == 15)["tokens"][orc]["reaches"] == [5, 10]

    room.enter(dm)
    dm.playing().menu(mer, "Orc attacks it", "Pole")
    dm.card.get_by_label("With").select_option("Root")
    expect(dm.card).to_contain_text("Special attack: Grapples")
    picture(room, "with")
    dm.load_dice(11)
    dm.press("Roll")
    room.until(lambda state: state["tokens"][mer]["conditions"] == ["grappled"])
    assert dm.rolls() == ["1d20+5 = 16", "1d4+4 = 7"]
    assert not re.findall(r"Pole\b|2d6\+4|Weapon \d", "".join(player.frames) + player.unsealed())


def test_a_sprung_trap_stays_sprung_when_the_dm_reloads_and_its_floor_is_slow_to_load(room):
    room.emit("Floor.Create", "attic")
    box = {"floor": "attic", "type_": "rect", "width": 100, "height": 150, "fill_colour": "#3338"}
    chest = room.add("Chest", layer="map", x=0, y=0, **box)
    room.add("Spikes", layer="dm", x=250, y=100, notes={"Ground": "hazard"}, **box)
    room.token("Orc", square(0, 0))
    mer = room.token("Mer", square(3, 3), played=True, floor="attic")
    # A floor stops loading at a shape with a tagged note, until the tag has been hashed for its colour.
    room.note(room.mark, "Loot", "Gold")
    room.emit("Note.Tag.Add", {"uuid": room.mark, "value": "loot"})
    room.emit("Note.Shape.Add", {"note_id": room.mark, "shape_id": chest})
    dm, _ = room.fight("tactical")
    room.ask("token.move", token=mer, path=[[5, 3]])
    everyone_sees(room, **{mer: square(5, 3)})
    before = room.ask("state.get")["state"]
    assert [patch.get("secret") for patch in before["terrain"]] == [None]
    dm.page.add_init_script("""crypto.subtle.digest = new Proxy(crypto.subtle.digest, {
        apply: (...call) => new Promise(wake => setTimeout(wake, 5000)).then(() => Reflect.apply(...call))})""")
    room.enter(dm)
    dm.playing().sees(**{mer: square(5, 3)})
    after = room.until(lambda state: state["terrain"])
    assert (after["terrain"], after["tokens"].keys()) == (before["terrain"], before["tokens"].keys())
