"""What the clients carry besides their own code."""

import json
import posixpath
import re

from sidecar.files import TABLE
from sidecar.server.downloads.foundry import module_files
from sidecar.wire.game import Game
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.views.listing import rules_list


def test_the_module_carries_the_view_library_its_licences_and_every_style_sheet():
    files = module_files()
    library = {f"client/vendor/{name}" for name in ("preact.js", "hooks.js", "htm.js")}
    licences = {f"client/vendor/LICENSE-{name}.txt" for name in ("preact", "htm")}
    assert library | licences <= files.keys()
    assert set(json.loads(files["module.json"])["styles"]) == {name for name in files if name.endswith(".css")}


def test_the_module_has_all_that_it_imports_and_nothing_of_another_tabletops():
    files = module_files()
    for name in (name for name in files if name.endswith(".js")):
        for path in re.findall(r'^(?:import|}) .*from "(\.[^"]+)";$', files[name].decode(), re.MULTILINE):
            assert posixpath.normpath(f"{name}/../{path}") in files
    assert not [name for name in files if "planarally" in name or "tabletop/" in name]


def test_the_sidecar_takes_every_creature_in_the_picker_and_knows_its_features_tags_and_senses():
    creatures = json.loads((TABLE / "setup" / "srd.json").read_text())["creatures"]
    tokens = [{"id": one["name"], "side": "foes", "at": [5 * n, 0], **one} for n, one in enumerate(creatures)]
    assert Game().send({"type": "scene.sync", "tokens": tokens})["type"] == "result"
    listed = rules_list(BUILT_IN)
    parts = [part for one in creatures for part in (one, one["sheet"], *one["sheet"].get("attacks", ()))]
    for field, kind in (("features",) * 2, ("tags",) * 2, ("senses",) * 2, ("skills",) * 2, ("immune", "conditions")):
        used = {name for part in parts for name in part.get(field, ())}
        assert used and used <= {one["name"] for one in listed[kind]}, field
