"""What an idle fight costs each page of a real PlanarAlly. Run it by name, with `pytest -s`. It only prints."""

from tests.planarally.seat import square

SECONDS = 20


def share_of_the_mod(seat):
    """The share of Chromium's samples of the main thread that have the mod's code on their stack."""
    session = seat.context.new_cdp_session(seat.page)
    session.send("Profiler.enable")
    session.send("Profiler.start")
    seat.page.wait_for_timeout(1000 * SECONDS)
    profile = session.send("Profiler.stop")["profile"]
    ours = {node["id"] for node in profile["nodes"] if "/static/mods/" in node["callFrame"]["url"]}
    for node in profile["nodes"]:
        if node["id"] in ours:
            ours.update(node.get("children", []))
    return sum(sample in ours for sample in profile["samples"]) / len(profile["samples"])


def test_an_idle_fight_of_500_walls_and_60_tokens(room):
    for n in range(500):
        x, y = 100 * (n % 25), 600 + 100 * (n // 25)
        room.wall(f"Wall {n}", [x, y], [x + 50, y])
    for n in range(60):
        room.token(f"Orc {n}", square(n % 12, 2 * (n // 12)), played=n < 5, notes={"AC": 13, "Attack": 5})
    dm, player = room.fight("tactical")
    room.until(lambda state: (len(state["walls"]), len(state["tokens"])) == (500, 60))
    dm.page.wait_for_timeout(10_000)
    print(f"\nDM: {share_of_the_mod(dm):.2%}, player: {share_of_the_mod(player):.2%}")
