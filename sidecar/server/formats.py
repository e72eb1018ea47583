"""The journal's tables, and the way from each older format to today's. docs/architecture.md describes them."""

from contextlib import suppress

from sidecar.server.database import Database, StorageError

FORMAT = 2
APPLICATION = 0x4D454C45
# A request's place is its encounter's number and its own in one integer, so storing it touches one b-tree.
PLACES = 2**32
KEPT_COPY = "journal-format-{}.sqlite"
SHRINKS = 2
"""`PRAGMA auto_vacuum`, when free pages can be given back a few at a time."""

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
)
"""The first makes format 1, and each other the next format from the one before."""


def bring_up_to_date(db: Database) -> None:
    """Each step is atomic, so a kill leaves the journal whole, in one format or the other."""
    version, is_new = db.one("PRAGMA user_version"), not db.run("SELECT 1 FROM sqlite_master LIMIT 1")
    if not is_new and db.one("PRAGMA application_id") != APPLICATION:
        raise StorageError("is some other program's database")
    if version > FORMAT:
        raise StorageError(f"has format {version}, and this release reads up to {FORMAT}; upgrade melee-sidecar")
    if is_new:
        db.run(f"PRAGMA auto_vacuum = {SHRINKS}")
    db.begin_writing()
    if version < FORMAT:
        if not is_new:
            _keep_a_copy(db, version)
        db.script(f"BEGIN; {''.join(STEPS[version:])} PRAGMA user_version = {FORMAT}; COMMIT;")
    if db.one("PRAGMA auto_vacuum") != SHRINKS:
        # It takes room for a copy. Without that, play goes on, and the next start tries again.
        with suppress(StorageError):
            db.script(f"PRAGMA auto_vacuum = {SHRINKS}; VACUUM;")
        with suppress(StorageError):
            db.empty_wal()


def _keep_a_copy(db: Database, version: int) -> None:
    kept = db.folder / KEPT_COPY.format(version)
    draft = kept.with_suffix(".new")
    try:
        db.copy_to(draft)
        draft.replace(kept)
    except (StorageError, OSError) as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, StorageError) and not error.lacks_room:
            raise
        needed = f"free {db.bytes_used // 2**20 + 1} MB on its disk and start again"
        raise StorageError(f"must be upgraded, and a copy could not be kept first; {needed}") from error
