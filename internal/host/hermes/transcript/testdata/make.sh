#!/bin/sh
# Remakes the fixtures with the real sqlite3. Run it in this folder. They have
# the columns of Hermes' state.db that rtk reads, before and after a migration.
set -eu
rm -f old.db new.db new.db-wal
sqlite3 live >/dev/null <<'SQL'
PRAGMA page_size=512;
PRAGMA journal_mode=WAL;
CREATE TABLE sessions (id TEXT PRIMARY KEY, parent_session_id TEXT, end_reason TEXT);
CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT,
  content TEXT, tool_call_id TEXT, tool_calls TEXT, timestamp REAL);
CREATE TEMP VIEW calls (session, id, tool, command, result) AS SELECT 1, 2, 3, 4, 5;
CREATE TEMP TRIGGER call INSTEAD OF INSERT ON calls BEGIN
  INSERT INTO messages (session_id, role, tool_calls, timestamp) VALUES (new.session, 'assistant',
    json_array(json_object('id', new.id, 'function', json_object('name', new.tool, 'arguments', '' || json_object('command', new.command)))), 1700000000);
  INSERT INTO messages (session_id, role, tool_call_id, content, timestamp)
    SELECT new.session, 'tool', new.id, new.result, 1700000001.5 WHERE new.result NOT NULL;
END;
INSERT INTO sessions VALUES ('a', NULL, 'compression'), ('b', 'a', NULL), ('sub', 'b', NULL);
INSERT INTO calls VALUES
  ('a', '1', 'terminal', 'ls', '{"output": "汉\n字", "exit_code": 0, "error": null}' || char(10) || '[Tool loop warning: {"pid": 1}]'),
  ('a', '2', 'read_file', 'terminal', '{"content": "x"}'),
  ('a', '3', 'terminal', 'rm -r x', '{"output": "", "exit_code": -1, "error": "BLOCKED", "status": "blocked"}'),
  ('a', '4', 'terminal', 'serve', '{"output": "started", "session_id": "proc_1", "pid": 7, "exit_code": 0}'),
  ('b', '1', 'terminal', 'ls', '[terminal] ran `ls`'),
  ('b', '5', 'terminal', 'make', '{"output": "no", "exit_code": 2, "error": null}'),
  ('sub', '5', 'terminal', 'pwd', '{"output": "/", "exit_code": 0, "error": null}');
PRAGMA wal_checkpoint(TRUNCATE);
.shell cp live old.db
BEGIN;
ALTER TABLE sessions ADD COLUMN cwd TEXT;
ALTER TABLE messages ADD COLUMN active INTEGER NOT NULL DEFAULT 1;
INSERT INTO sessions VALUES ('c', NULL, NULL, '/tmp/shop');
INSERT INTO messages (session_id, role, tool_calls) VALUES ('c', 'assistant', '[{"function": {"name": "terminal"');
INSERT INTO calls VALUES ('c', '1', 'terminal', 'id', '{"output": "me", "exit_code": 0}');
UPDATE messages SET active = 0 WHERE session_id = 'c';
INSERT INTO calls VALUES
  ('c', '1', 'terminal', 'id', '{"output": "me", "exit_code": 0}'),
  ('c', '2', 'terminal', 'date', '{"output": "1", "exit_code": 0}'),
  ('c', '2', 'terminal', 'date', '{"output": "2", "exit_code": 0}'),
  ('c', '3', 'terminal', 'sleep 9', NULL);
COMMIT;
.shell cp live new.db
.shell cp live-wal new.db-wal
SQL
rm live
