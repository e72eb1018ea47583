"""A new game on a running PlanarAlly, with a DM and a player, set up over its own HTTP and socket."""

import json
import os
import uuid
from pathlib import Path

from websockets.sync.client import connect

from tests.planarally.seat import CELL, DESK, KEEP_UNSEALED, Seat, download_mod

ADDRESS = os.environ.get("PLANARALLY_URL", "").rstrip("/")
PICTURES = os.environ.get("PLANARALLY_PICTURES")
"""A folder, for pictures of both pages along the way."""
ASSETS = "/pa_assetmgmt"

PLAIN = {
    **dict.fromkeys(["movement_obstruction", "show_badge", "is_invisible", "is_defeated", "is_locked"], False),
    **dict.fromkeys(["default_edit_access", "default_vision_access", "default_movement_access"], False),
    **dict.fromkeys(["ignore_zoom_size", "is_door", "is_teleport_zone", "odd_hex_orientation", "show_cells"], False),
    **dict.fromkeys(["group", "character", "cell_fill_colour", "cell_stroke_colour", "cell_stroke_width"]),
    **dict.fromkeys(["vision_obstruction", "angle", "size_x", "size_y", "badge"], 0),
    **{name: [] for name in ("custom_data", "owners", "trackers", "auras", "notes")},
    "name_visible": True,
    "stroke_colour": "#222",
    "stroke_width": 2,
    "draw_operator": "source-over",
    "options": "[]",
}


def picture(room, name):
    if PICTURES:
        for who, seat in (("dm", room.dm), ("player", room.player)):
            seat.page.screenshot(path=Path(PICTURES) / f"{name}-{who}.png")


def everyone_sees(room, **centres):
    room.dm.sees(**centres)
    room.player.sees(**centres)


class Room:
    def __init__(self, address, browser, sidecar):
        self.address, self.sidecar, self.mark = address, sidecar, uuid.uuid4().hex[:8]
        self.dm_name, self.player_name = f"dm-{self.mark}", f"ann-{self.mark}"
        self.browser, self.seats = browser, []
        self.dm = self.invite(self.dm_name)
        self.download = download_mod(self.dm.context, sidecar)
        self.post(self.dm, "rooms", {"name": "Crypt & co", "logo": -1})
        self.url = f"{address}/game/{self.dm_name}/Crypt%20%26%20co"
        self.heard = {}
        self.plain, self.portrait = self.shape_fields()
        self.emit("Location.Load")
        self.location = self.heard["Location.Set"]["id"]
        self.encounter = f"planarally.{self.location}.{self.dm_name}.Crypt & co"
        self.player = self.invite(self.player_name)
        self.player.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: self.player.frames.append(frame))
        )

    def close(self):
        for seat in self.seats:
            seat.context.close()

    def post(self, seat, route, data):
        response = seat.context.request.post(f"{self.address}/api/{route}", data=data)
        assert response.ok, response.text()
        return response

    def emit(self, *event, seat=None, namespace="/planarally", attached=None):
        """As the DM, unless `seat` says otherwise. It returns once the server has done it."""
        cookies = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in (seat or self.dm).context.cookies())
        url = f"ws{self.address[4:]}/socket.io/?user={self.dm_name}&room=Crypt%20%26%20co&EIO=4&transport=websocket"
        with connect(url, additional_headers={"Cookie": cookies}, proxy=None, max_queue=None) as socket:
            while not (frame := socket.recv(timeout=30)).startswith(f"43{namespace},1["):
                if frame.startswith("0"):
                    socket.send(f"40{namespace},")
                elif frame.startswith("40"):
                    socket.send(f"{'451-' if attached else '42'}{namespace},1{json.dumps(event)}")
                    if attached:
                        socket.send(attached)
                elif frame.startswith("42"):
                    name, *data = json.loads(frame.partition(",")[2])
                    self.heard[name] = next(iter(data), None)

    def shape_fields(self):
        """Those of any shape, and those of a picture. The `dev` branch has others, under the same version number."""
        self.emit("Folder.Get", namespace=ASSETS)
        file = {"uuid": self.mark, "name": "face.png", "directory": self.heard["Folder.Root.Set"], "newDirectories": []}
        whole = {"slice": 0, "totalSlices": 1, "data": {"_placeholder": True, "num": 0}}
        face = self.dm.context.request.get(f"{self.address}/static/favicon.png").body()
        self.emit("Asset.Upload", file | whole, namespace=ASSETS, attached=face)
        asset = self.heard["Asset.Upload.Finish"]["asset"]
        if "assetId" in asset:
            return PLAIN | {"variants": None}, {"assetHash": asset["fileHash"], "assetId": asset["assetId"]}
        return PLAIN | {"asset": None}, {"src": "/static/favicon.png"}

    def settings(self, **options):
        self.emit("Location.Options.Set", {"options": options})

    def add(self, name, layer="tokens", floor="ground", notes=None, **fields):
        id = f"{name.lower().replace(' ', '_')}_{self.mark}"
        shape = {**self.plain, "uuid": id, "name": name, **fields}
        shape["owners"] = [{**owner, "shape": id} for owner in shape["owners"]]
        unseen = {"visible": False, "draw": False, "maxvalue": 0, "primary_color": "#0f0", "secondary_color": "#888"}
        shape["trackers"] = [
            {"uuid": uuid.uuid4().hex, "shape": id, **unseen}
            | ({"name": label, "value": text} if isinstance(text, int) else {"name": f"{label}: {text}", "value": 0})
            for label, text in (notes or {}).items()
        ]
        self.emit("Shape.Add", {"shape": shape, "floor": floor, "layer": layer, "temporary": False})
        return id

    def token(self, name, centre, span=1, played=False, picture=False, notes=None, **fields):
        """It is put last in the initiative list."""
        x, y, half = *centre, span * CELL / 2
        if picture:
            form = {"type_": "assetrect", "x": x - half, "y": y - half, "width": 2 * half, "height": 2 * half}
            form |= self.portrait
        else:
            form = {"type_": "circulartoken", "x": x, "y": y, "radius": half - 3, "viewing_angle": None}
            form |= {"text": name[:3], "font": "10px serif"}
        access = {"user": self.player_name, "edit_access": True, "movement_access": True, "vision_access": True}
        colour = "#9cc8e4" if played else "#e8a78f"
        id = self.add(name, owners=[access] * played, notes=notes, fill_colour=colour, **form, **fields)
        self.emit("Initiative.Add", {"shape": id, "isVisible": True, "isGroup": False, "effects": []})
        return id

    def wall(self, name, start, end, **fields):
        line = {"vertices": json.dumps([end]), "line_width": 4, "open_polygon": True, "x": start[0], "y": start[1]}
        solid = {"movement_obstruction": True, "vision_obstruction": 1, "fill_colour": "#000"}
        return self.add(name, layer="map", type_="polygon", **line | solid | fields)

    def note(self, id, title, text, seat=None):
        """One of PlanarAlly's own notes, in this game."""
        rooms = [{"roomCreator": self.dm_name, "roomName": "Crypt & co", "locationId": None, "locationName": None}]
        plain = {"tags": [], "access": [], "shapes": [], "showOnHover": False, "showIconOnShape": False}
        note = {"uuid": id, "creator": self.player_name, "title": title, "text": text, "rooms": rooms, **plain}
        self.emit("Note.New", note, seat=seat)
        return note

    def upload(self):
        """As a DM does, in the game's settings."""
        page = self.dm.page
        page.locator("#rm-settings").click()
        page.get_by_role("button", name="DM Settings").click()
        page.locator(".category:visible", has_text="Mods").click()
        pam = {"name": self.download.suggested_filename, "mimeType": "application/zip", "buffer": self.pam()}
        page.locator("input[accept='.pam']").set_input_files(pam)
        page.locator(".panel:visible").get_by_role("button", name="Submit").click()
        page.get_by_text("Mod added successfully").wait_for()
        page.locator(".modal-header:visible", has_text="DM Settings").locator(".header-close").click()

    def pam(self):
        return self.download.path().read_bytes()

    def invite(self, name):
        """A new account, whose page is not yet in the game."""
        seat = Seat(self.browser.new_context(**DESK))
        self.seats.append(seat)
        # Having seen this version keeps its list of changes away.
        seen = {"last-version": seat.context.request.get(f"{self.address}/api/version").json()["release"]}
        seat.context.add_init_script(f"Object.assign(localStorage, {json.dumps(seen)})")
        seat.context.add_init_script(KEEP_UNSEALED)
        self.post(seat, "register", {"username": name, "password": uuid.uuid4().hex})
        if name != self.dm_name:
            self.post(seat, "invite", {"code": self.heard["Room.Info.Set"]["invitationCode"]})
        return seat

    def enter(self, seat):
        seat.page.goto(self.url)
        self.look(seat)

    def look(self, seat):
        """Puts the board clear of the panels."""
        # The initiative list comes last, and opens its window over the tokens.
        loaded = "window.state?.game?.reactive.boardInitialized && initiativeStore.state.locationData.length"
        seat.page.wait_for_function(loaded)
        seat.page.evaluate("""() => {
            systems.position.setZoomDisplay(0.2, {invalidate: true, updateSectors: true, sync: true});
            const {zoom} = state.position.readonly;
            systems.position.setPan(520 / zoom, 130 / zoom, {updateSectors: true});
            systems.floors.invalidateAllFloors();
            initiativeStore.show(false, false);
        }""")

    def fight(self, rules):
        """Installs the mod, starts initiative, and seats both."""
        mod = self.post(self.dm, "mod/upload", self.pam()).json()
        self.emit("Mods.Room.Link", {name: mod[name] for name in ("tag", "version", "hash")})
        self.emit("Initiative.Active.Set", True)
        self.enter(self.dm)
        self.dm.paste_link(self.sidecar.link)
        self.enter(self.player)
        self.dm.playing()
        self.player.playing()
        self.ask("scene.update", side_orders={})
        self.ask("gm.override", op="rules", rules={"preset": rules, "timeout": 0})
        return self.dm, self.player

    def ask(self, type, **fields):
        with self.sidecar.client(self.encounter) as client:
            return client.send(type, **fields)

    def until(self, holds):
        """Waits for the sidecar's state to be so, and gives it."""
        with self.sidecar.client(self.encounter) as client:
            while not holds(state := client.send("state.get")["state"]):
                client.update()
            return state
