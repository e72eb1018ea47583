"""A player is sent the same with and without what they do not know of. For many seeds: python -m tests.wire.twin."""

from collections import Counter

import pytest

from sidecar.engine.history import numbering
from sidecar.engine.play import traps
from sidecar.pack import Pack
from sidecar.wire.installing import with_packs
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import request_types
from sidecar.wire.views import state
from sidecar.wire.views.viewer import Viewer
from tests.wire.twin.dealing import SECRETS, cases
from tests.wire.twin.twins import LeakError, Twins

STEPS = 30


def play(seed, catalog=BUILT_IN):
    try:
        return Twins(seed, catalog).play(STEPS)
    except LeakError as leak:
        leak.add_note(f"Reproduce it: python -m tests.wire.twin --first {seed} --seeds 1 --steps {STEPS} --trace")
        raise


def test_no_secret_changes_what_a_player_is_sent_under_any_rules():
    wanted = {*request_types(), *SECRETS, "watched", *(f"pack {name}" for name in BUILT_IN.packs)}
    count = len(cases(BUILT_IN))
    compared = sum(map(play, range(count)), Counter())
    # Some requests are seldom allowed. The first mix, which has the most questions, is played on until they have been.
    more = (lap * count + secret for lap in range(1, 60) for secret in range(len(SECRETS)))
    while wanted - compared.keys() and (seed := next(more, None)):
        compared += play(seed)
    assert wanted - compared.keys() == set()
    assert min(compared[secret] for secret in SECRETS) > count * STEPS / 16, "The twins part too soon to show much"


def first_leak(catalog, is_tried):
    seeds = [seed for seed, case in enumerate(cases(catalog) * 10) if is_tried(*case)]
    with pytest.raises(LeakError) as raised:
        for seed in seeds:
            play(seed, catalog)
    return str(raised.value)


def test_it_finds_a_new_pack_that_hints_at_the_hidden():
    pack = Pack("sixth_sense", title="Sixth sense", about="Hairs stand on end.", systems=["bx"])
    tingles = pack.reason("tingles", "{who:creature} feels watched by {count}")

    @pack.on_walk_end
    def tingle(play, walk):
        play.note(tingles(who=walk.mover, count=sum(one.hidden for one in play.fight.creatures)))

    assert "feels watched" in first_leak(with_packs([pack]), lambda mix, secret: "sixth_sense" in mix)


def test_it_finds_previews_and_states_that_count_the_unseen(monkeypatch):
    monkeypatch.setattr(Viewer, "unseen", lambda viewer: [])
    assert "without the secret" in first_leak(BUILT_IN, lambda mix, secret: secret == "hiding")


def test_it_finds_a_map_that_shows_its_traps(monkeypatch):
    monkeypatch.setattr(state, "terrain_now", lambda fight, secrets_too: traps.terrain_now(fight, True))
    assert "/state/terrain" in first_leak(BUILT_IN, lambda mix, secret: secret == "ground")


def test_it_finds_numbers_that_count_the_hidden(monkeypatch):
    monkeypatch.setattr(numbering, "_is_in_sight", lambda creature: True)
    assert "<kin>" in first_leak(BUILT_IN, lambda mix, secret: secret == "hidden")
