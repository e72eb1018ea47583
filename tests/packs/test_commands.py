import inspect
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from sidecar import pack as public
from sidecar.cli import main
from sidecar.engine.play.contents import SYSTEMS
from sidecar.engine.play.map import Map
from sidecar.files import PACKAGE
from sidecar.pack.moments import Moment, Moments
from sidecar.wire.installing import _check_declarations
from sidecar.wire.presets import BUILT_IN
from tests.packs.common import TUTORIAL, write


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), env={"MELEE_SIDECAR_DATA": "data"})


def test_a_new_pack_passes_its_check_and_plays_from_a_scenario(run):
    assert run("new-pack", "my-rule").exit_code == 0
    assert "File exists" in run("new-pack", "my-rule").output
    checked = run("check-pack", "my-rule.py", "--fights", 1)
    assert (checked.exit_code, checked.output[:21]) == (0, 'No fault in "my-rule"')
    Path("fight.yaml").write_text(
        "rules:\n  My Rule: {bonus: 2}\ntokens: [{id: a, side: x, at: [0, 0]}, {id: b, side: y, at: [1, 0]}]\nsteps:\n"
        "- {type: attack.declare, attacker: a, target: b}\n- {type: attack.result, outcome: hit}\n"
        "- {type: attack.declare, attacker: a, target: b}\n"
    )
    assert "+2: a has already hit this turn" in run("play", "--pack", "my-rule.py", "fight.yaml").output
    assert run("play", "fight.yaml").exit_code == 1


@pytest.mark.parametrize("name", ["High Ground", "../up", "advance", "timeout", "1st", ""])
def test_a_name_that_would_not_load_is_refused(run, tmp_path, name):
    assert run("new-pack", name).exit_code == 2 and list(tmp_path.iterdir()) == []


def test_the_tutorials_pack_passes(run):
    assert run("check-pack", TUTORIAL, "--fights", 1).exit_code == 0


def test_a_fault_comes_with_its_line_and_a_short_scenario_that_reproduces_it(run, tmp_path):
    path = write(tmp_path, "@pack.on_hit\ndef rule(play, attack):\n    attack.damage + 1\n")
    checked, played = run("check-pack", path), run("play", "--pack", path, "mine-fault.yaml")
    for outcome in (checked, played):
        assert outcome.exit_code == 1 and "mine.py, line 5: TypeError" in outcome.output
    assert Path("mine-fault.yaml").read_text().count("type:") <= 4


KEEPS_A_COUNT = """
COUNT = []
R = pack.reason("r", "{n}")
@pack.on_modifiers
def rule(fight, attack, edge):
    COUNT.append(1)
    edge.add(R(n=len(COUNT)))
"""
NAMES_EVERYONE = """
# Names, where it should pass the creatures.
R = pack.reason("r", "{n}")
@pack.on_turn_start
def rule(play, creatures):
    play.note(R(n=[one.name for one in play.fight.creatures]))
"""
SHOWS_TEXT = """
# Text, where it promises a number.
FIELD = Field("X", int)
@pack.shows("x", "state", FIELD)
def show(fight):
    return "seven"
"""


@pytest.mark.parametrize(
    ("body", "words"),
    [(KEEPS_A_COUNT, "went two ways"), (NAMES_EVERYONE, "unknown to them"), (SHOWS_TEXT, "breaks its schema")],
    ids=["a count of its own", "a leak", "a wrong type"],
)
def test_it_finds_what_does_not_raise(run, tmp_path, body, words):
    checked = run("check-pack", write(tmp_path, body))
    assert checked.exit_code == 1 and words in checked.output and "mine.py, line 5" in checked.output


def test_a_pack_that_will_not_load_fails_the_check(run, tmp_path):
    checked = run("check-pack", write(tmp_path, "oops(\n"))
    assert checked.exit_code == 1 and "mine.py, line 3" in checked.output


def test_the_built_in_packs_pass_the_checks_of_loading():
    for pack in BUILT_IN.packs.values():
        assert _check_declarations(BUILT_IN, pack) is None


def test_the_engine_and_the_wire_know_no_packs_names():
    own = {
        *BUILT_IN.packs,
        *BUILT_IN.stances,
        *BUILT_IN.states,
        *BUILT_IN.questions,
        *BUILT_IN.acts,
        *BUILT_IN.overrides,
    }
    # Each of these is also a word of the protocol's own.
    own -= {"conditions", "push"}
    for path in (*(PACKAGE / "engine").rglob("*.py"), *(PACKAGE / "wire").glob("*.py")):
        assert own.isdisjoint(re.findall(r'"([\w.]+)"', path.read_text("utf-8"))), path


def test_the_reference_names_all_that_is_public():
    page = (PACKAGE.parent / "docs" / "pack-reference.md").read_text("utf-8")
    classes = (public.Pack, public.Play, public.Fight, public.Edge, public.Opening, Map)
    members = [name for kind in classes for name in vars(kind) if not name.startswith("_") and name != "add_hook"]
    moments = [name for name, value in vars(Moments).items() if isinstance(value, Moment)]
    assert [
        name for name in (*public.__all__, *members, *moments) if not re.search(rf"([`.\n]|-> ){name}\b", page)
    ] == []


def test_the_references_signatures_are_the_real_ones():
    page = (PACKAGE.parent / "docs" / "pack-reference.md").read_text("utf-8")
    owners = {"pack.": public.Pack, "play.": public.Play, "fight.": public.Fight, "fight.map.": Map, "": public}
    owners |= {"edge.": public.Edge, "opening.": public.Opening}
    code = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    written = re.findall(r"^([\w.]*\.|)(\w+)\((.*?)\)(?= ->| +#|$)", code, re.DOTALL | re.MULTILINE)
    assert len(written) > 90
    for owner, name, parameters in written:
        shown = inspect.signature(eval(f"lambda {' '.join(parameters.split())}: None", {"SYSTEMS": SYSTEMS})).parameters
        real = inspect.signature(getattr(owners[owner], name)).parameters
        for_the_engine = {"self", "unprefixed", "remarks", "despite_never"}
        assert list(shown) == [one for one in real if one not in for_the_engine], name
        assert all(shown[one].default == real[one].default for one in shown if shown[one].default != {}), name
