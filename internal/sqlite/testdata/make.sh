#!/bin/sh
# Remakes the fixtures with the real sqlite3. Run it in this folder.
set -eu
rm -f ./*.db ./*.db-wal
sqlite3 plain.db >/dev/null <<'SQL'
PRAGMA page_size=512;
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT, n INTEGER);
WITH RECURSIVE i(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM i WHERE i < 1500)
INSERT INTO notes SELECT i, replace(hex(zeroblob(iif(i%100 = 0, i/2, 3))), '00', i||','), -i*i*i FROM i;
DELETE FROM notes WHERE id%7 = 0;
CREATE TABLE "odd (one)" ( -- a comment, with a comma
  `a``b` DECIMAL(10, 2) CHECK (`a``b` != ','), /* ) */ twice AS (2), [Key] integer, r REAL,
  CONSTRAINT pk PRIMARY KEY ("key"));
INSERT INTO "odd (one)" VALUES (x'6869', -9223372036854775808, 1.5), (140737488355327, 0, 2), ('汉字', 9223372036854775807, NULL);
ALTER TABLE "odd (one)" ADD COLUMN active INTEGER NOT NULL DEFAULT -1;
ALTER TABLE "odd (one)" ADD COLUMN label TEXT DEFAULT 'it''s';
UPDATE "odd (one)" SET active = 1, label = NULL WHERE key = 0;
CREATE TABLE named (id TEXT PRIMARY KEY);
INSERT INTO named VALUES ('x');
CREATE TABLE empty (a);
CREATE TABLE keyed (a PRIMARY KEY) WITHOUT ROWID;
SQL
# One database at three moments: two commits in the WAL; those checkpointed and
# the WAL started over; and vacuumed, with the table on other pages.
sqlite3 live >/dev/null <<'SQL'
PRAGMA page_size=512;
PRAGMA journal_mode=WAL;
CREATE TABLE gone (a);
CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT);
INSERT INTO notes VALUES (1, 'old');
PRAGMA wal_checkpoint(TRUNCATE);
UPDATE notes SET body = printf('%.1500c', 'a');
INSERT INTO notes VALUES (2, printf('%.1500c', 'b'));
.shell cp live first.db
.shell cp live-wal first.db-wal
PRAGMA wal_checkpoint(RESTART);
DELETE FROM notes WHERE id = 1;
INSERT INTO notes VALUES (3, printf('%.1500c', 'c'));
.shell cp live second.db
.shell cp live-wal second.db-wal
DROP TABLE gone;
VACUUM;
SQL
mv live third.db
