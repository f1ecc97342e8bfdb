#!/bin/sh
# Remakes conversations*.db with the real sqlite3. Run it in this folder.
set -eu
rm -f conversations*.db
sqlite3 conversations13.db <<'SQL'
PRAGMA page_size=512;
CREATE TABLE schema_version (version INTEGER);
INSERT INTO schema_version VALUES (13);
CREATE TABLE sessions (id TEXT PRIMARY KEY, parent_session_id TEXT, started_at REAL, ended_at REAL, end_reason TEXT, system_prompt TEXT,
  api_call_count INTEGER, input_tokens INTEGER, cache_read_tokens INTEGER, cache_write_tokens INTEGER, output_tokens INTEGER);
CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT,
  tool_call_id TEXT, tool_name TEXT, tool_calls TEXT, timestamp REAL);
INSERT INTO sessions VALUES
  ('a', NULL, 1, 5, 'compression', 'P', 2, 700, 200, 100, 9),
  ('sub', 'a', 2, NULL, NULL, 'P', 1, 50, 0, 0, 1),
  ('b', 'a', 5, NULL, NULL, 'Q', 1, 60, 0, 0, 1),
  ('lost', NULL, 7, NULL, NULL, 'P', 2, 80, 0, 0, 1);
INSERT INTO messages (session_id, role, content, tool_call_id, tool_name, tool_calls, timestamp) VALUES
  ('sub', 'assistant', 'ok', NULL, NULL, NULL, 3),
  ('a', 'user', 'go', NULL, NULL, NULL, 4),
  ('a', 'assistant', NULL, NULL, NULL, '[{"id":"1","function":{"name":"skill_view","arguments":"{\"name\": \"shop/count\"}"}}]', 4),
  ('a', 'tool', 'steps', '1', 'skill_view', NULL, 4),
  ('a', 'assistant', 'done', NULL, NULL, NULL, 4),
  ('b', 'user', '[CONTEXT COMPACTION] s', NULL, NULL, NULL, 6),
  ('b', 'assistant', 'done', NULL, NULL, NULL, 6),
  ('b', 'user', char(0) || 'json:[{"text":"more"}]', NULL, NULL, NULL, 6),
  ('b', 'assistant', 'done', NULL, NULL, '[{"id":', 6);
SQL
cp conversations13.db conversations33.db
sqlite3 conversations33.db <<'SQL'
UPDATE schema_version SET version = 33;
DELETE FROM sessions;
DELETE FROM messages;
CREATE TABLE system_prompts (hash TEXT PRIMARY KEY, prompt TEXT);
ALTER TABLE sessions ADD COLUMN system_prompt_hash TEXT;
ALTER TABLE messages ADD COLUMN compacted INTEGER DEFAULT 0;
ALTER TABLE messages ADD COLUMN api_content TEXT;
INSERT INTO system_prompts VALUES ('h', 'P');
INSERT INTO sessions (id, started_at, system_prompt_hash, api_call_count, input_tokens) VALUES ('c', 1, 'h', 3, 90);
INSERT INTO messages (session_id, role, content, api_content, tool_call_id, tool_name, tool_calls, timestamp, compacted) VALUES
  ('c', 'user', 'go', 'go on', NULL, NULL, NULL, 2, 1),
  ('c', 'assistant', NULL, NULL, NULL, NULL, '[{"id":"1","function":{"name":"terminal","arguments":"{}"}}]', 3, 1),
  ('c', 'tool', 'long', NULL, '1', 'terminal', NULL, 4, 1),
  ('c', 'user', 'go', NULL, NULL, NULL, NULL, 5, 1),
  ('c', 'assistant', '[CONTEXT COMPACTION] s', NULL, NULL, NULL, NULL, 5, 1),
  ('c', 'assistant', NULL, NULL, NULL, NULL, '[{"id":"1","function":{"name":"terminal","arguments":"{}"}}]', 5, 1),
  ('c', 'tool', 'cut', NULL, '1', 'terminal', NULL, 5, 1),
  ('c', 'assistant', 'so', NULL, NULL, NULL, NULL, 6, 1),
  ('c', 'user', '[CONTEXT COMPACTION] t', NULL, NULL, NULL, NULL, 7, 0),
  ('c', 'assistant', 'so', NULL, NULL, NULL, NULL, 7, 0),
  ('c', 'assistant', 'end', NULL, NULL, NULL, NULL, 9, 0);
SQL
