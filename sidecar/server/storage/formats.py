"""The journal's tables, and the way from each older format to today's. docs/journal.md describes them."""

import logging
import os
from contextlib import closing, suppress

import orjson

from sidecar.server.access.proofs import digest_of
from sidecar.server.storage.database import Database, StorageError

logger = logging.getLogger("sidecar")
FORMAT = 3
APPLICATION = 0x4D454C45
# A request's place is its encounter's number and its own in one integer, so storing it touches one b-tree.
PLACES = 2**32
KEPT_COPY = "journal-format-{}.sqlite"
SHRINKS = 2
"""`PRAGMA auto_vacuum`, when free pages can be given back a few at a time."""
ISSUED = """
    SELECT place, stored, CAST(result AS TEXT) AS result FROM requests
    WHERE CASE WHEN instr(request, CAST('"key.issue"' AS BLOB)) AND json_valid(CAST(request AS TEXT))
        THEN json_extract(CAST(request AS TEXT), '$.type') = 'key.issue' AND json_valid(CAST(result AS TEXT)) END
"""

STEPS = (
    f"""
    CREATE TABLE encounters (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
    CREATE TABLE requests (
        place INTEGER PRIMARY KEY, id TEXT NOT NULL, stored INTEGER NOT NULL, summary BLOB NOT NULL,
        keep INTEGER NOT NULL, facts BLOB NOT NULL, request BLOB NOT NULL, result BLOB NOT NULL
    );
    CREATE TABLE player_keys (
        digest BLOB PRIMARY KEY, encounter TEXT NOT NULL, player TEXT NOT NULL, UNIQUE (encounter, player)
    );
    PRAGMA application_id = {APPLICATION};
    """,
    f"""
    ALTER TABLE requests ADD COLUMN digest BLOB;
    ALTER TABLE requests ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
    UPDATE requests SET size = (
        SELECT sum(length(facts) + length(request) + length(result)) FROM requests AS earlier
        WHERE earlier.place BETWEEN requests.place / {PLACES} * {PLACES} AND requests.place
    ) WHERE place IN (SELECT max(place) FROM requests GROUP BY place / {PLACES});
    CREATE TABLE doomed (number INTEGER PRIMARY KEY);
    CREATE TABLE snapshots (
        number INTEGER NOT NULL, part TEXT NOT NULL, key INTEGER NOT NULL, data BLOB NOT NULL,
        UNIQUE (number, part, key)
    );
    CREATE TABLE snapshot_ids (
        number INTEGER NOT NULL, id TEXT NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (number, id)
    ) WITHOUT ROWID;
    CREATE TABLE creatures (name TEXT PRIMARY KEY, figures BLOB NOT NULL);
    CREATE TABLE pictures (id TEXT NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (id, part));
    CREATE TABLE picture_uses (id TEXT NOT NULL, number INTEGER NOT NULL, PRIMARY KEY (number, id)) WITHOUT ROWID;
    """,
    f"""
    ALTER TABLE encounters ADD COLUMN begun_by TEXT;
    CREATE TABLE revoked (digest TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TRIGGER revoking AFTER DELETE ON player_keys BEGIN
        INSERT OR IGNORE INTO revoked VALUES (hex(old.digest));
    END;
    CREATE TABLE issuer (seed TEXT NOT NULL, digest TEXT NOT NULL);
    CREATE TEMP TABLE issued AS SELECT
        place, stored, json_extract(result, '$.sealed[0]') AS seed, json_extract(result, '$.sealed[1]') AS digest
        FROM ({ISSUED});
    INSERT INTO revoked SELECT upper(digest) FROM issued WHERE digest NOT NULL
        EXCEPT SELECT hex(digest) FROM player_keys;
    INSERT INTO issuer SELECT seed, digest FROM issued WHERE seed != '' ORDER BY stored DESC, place DESC LIMIT 1;
    DROP TABLE issued;
    """,
)
"""The first makes format 1, and each other the next format from the one before."""


def format_of(db: Database) -> int:
    """0 for a journal that has yet to be made."""
    if not db.run("SELECT 1 FROM sqlite_master LIMIT 1"):
        return 0
    if db.one("PRAGMA application_id") != APPLICATION:
        raise StorageError("is some other program's database")
    if (version := db.one("PRAGMA user_version")) > FORMAT:
        raise StorageError(f"has format {version}, and this release reads up to {FORMAT}; upgrade melee-sidecar")
    return int(version)


def leave_as_it_is(db: Database) -> None:
    db.run("PRAGMA query_only = ON")


def upgrade_a_copy(db: Database) -> None:
    upgrade(db, keeps_a_copy=False)


def upgrade(db: Database, keeps_a_copy: bool = True) -> None:
    """Each step is atomic and can be repeated, and the new number comes last. So a kill at any point loses nothing."""
    if not (version := format_of(db)):
        db.run(f"PRAGMA auto_vacuum = {SHRINKS}")
    db.begin_writing()
    if version == FORMAT:
        return
    steps = f"BEGIN; {''.join(STEPS[version:])} PRAGMA user_version = {FORMAT}; COMMIT;"
    if not version:
        db.script(steps)
        return
    needed = f"it takes {3 * db.bytes_used // 2**20 + 1} MB free on its disk, so make room and start again"
    try:
        _digest_keys(db)
        if keeps_a_copy:
            _keep_a_copy(db, version)
        _rewrite(db)
        db.script(steps)
    except StorageError as error:
        if not error.lacks_room:
            raise
        raise StorageError(f"must be upgraded; {needed}", "SQLITE_FULL") from error
    if keeps_a_copy:
        kept = KEPT_COPY.format(version)
        logger.warning(
            "The journal has been upgraded from format %d to %d. A copy is kept as %s", version, FORMAT, kept
        )


def _digest_keys(db: Database) -> None:
    """Format 1 stored each player's key in the result of its key.issue. Every release can open what this leaves."""
    with db.transaction():
        for place, _, stored in db.run(ISSUED):
            if key := (result := orjson.loads(stored)).pop("key", None):
                sealed = result | {"sealed": ["", digest_of(key).hex()]}
                db.run("UPDATE requests SET result = ? WHERE place = ?", orjson.dumps(sealed), place)


def _rewrite(db: Database) -> None:
    """What has been changed or deleted lingers in a file's unused bytes until then."""
    db.script(f"PRAGMA auto_vacuum = {SHRINKS}; VACUUM;")
    db.empty_wal()


def _keep_a_copy(db: Database, version: int) -> None:
    kept = db.folder / KEPT_COPY.format(version)
    draft = kept.with_suffix(".new")
    try:
        for left_over in db.folder.glob(f"{draft.name}*"):
            left_over.unlink()
        draft.touch(0o600)
        db.run("VACUUM INTO ?", str(draft))
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(kept)
    finally:
        draft.unlink(missing_ok=True)
    if version > 1 and (db.folder / (first := KEPT_COPY.format(1))).is_file():
        # An earlier upgrade left it, keys and all.
        with suppress(StorageError), closing(Database(db.folder, 0, first)) as copy:
            _digest_keys(copy)
            _rewrite(copy)
