"""Hands Hermes' tool results to rtk, which decides everything.

Written by `rtk init --agent hermes`, which also replaces any edits.
"""

from __future__ import annotations

import inspect
import json
import os
import subprocess
import sys
import time
from typing import Any

BINARY = "rtk"

HOOK_SECONDS = 1.5
SCHEMAS_SECONDS = 5.0
REPORT_SECONDS = 60.0

# Sent with every request, so every word counts.
RECALL: dict[str, Any] = {
    "name": "rtk_recall",
    "description": "Get output cut behind `rtk recall ID`.",
    "parameters": {
        "type": "object",
        "properties": {
            "id": {"type": "string"},
            "pattern": {"type": "string"},
            "from": {"type": "integer"},
            "lines": {"type": "integer"},
        },
        "required": ["id"],
    },
}

# A hash of the schemas last reported, by session.
reported: dict[str, int] = {}
MOST_SESSIONS = 1000


def register(ctx: Any) -> None:
    ctx.register_hook("transform_tool_result", transform)
    ctx.register_hook("on_session_start", session_started)
    if hasattr(ctx, "register_middleware"):
        ctx.register_middleware("llm_request", report_schemas)
    else:
        ctx.register_hook("pre_api_request", report_schemas)
    ctx.register_tool(name="rtk_recall", toolset="rtk", schema=RECALL, handler=recall)
    ctx.register_command("rtk", slash, description="Whether rtk fires, and what it saved", args_hint="[doctor]")


def transform(**call: Any) -> str | None:
    """Returns the result to show, or None for Hermes' own. It never raises."""
    try:
        keys = ("tool_name", "args", "result", "session_id", "tool_call_id")
        return ask("result", {key: call.get(key) for key in keys})
    except Exception as error:
        count_missing(error)
        return None


def session_started(**session: Any) -> None:
    try:
        ask("session", {"session_id": session.get("session_id"), "schema": {"type": "function", "function": RECALL}})
    except Exception:
        return  # the first tool call counts it


def report_schemas(**call: Any) -> None:
    """Has rtk size a request's tool schemas, if they are new to its session. It never raises."""
    try:
        # Only middleware gets original_request. The copy that a hook gets is clipped.
        request = call["request"] if "original_request" in call else pending_request()
        session, tools = call["session_id"], request["tools"]
        texts = [json.dumps(tool, ensure_ascii=False, separators=(",", ":")) for tool in tools]
        digest = hash(tuple(texts))
        if reported.get(session) == digest:
            return
        if len(reported) >= MOST_SESSIONS:
            reported.clear()
        reported[session] = digest  # first, so that a binary that hangs delays only one request
        toolset_of = getattr(sys.modules.get("model_tools"), "get_toolset_for_tool", lambda _: None)
        names = [tool.get("function", tool).get("name") for tool in tools]
        schemas = [{"name": name, "toolset": toolset_of(name), "schema": texts[i]} for i, name in enumerate(names)]
        ask("schemas", {"session_id": session, "tools": schemas}, SCHEMAS_SECONDS)
    except Exception:
        return  # `rtk budget` then infers their size


def pending_request() -> Any:
    """Finds the request in the loop that called the hook: before middleware, no hook is given its tools."""
    frame = inspect.currentframe()
    while frame and "api_kwargs" not in frame.f_code.co_varnames + frame.f_code.co_cellvars:
        frame = frame.f_back
    return frame.f_locals["api_kwargs"] if frame else {}


def recall(args: Any, **_: Any) -> str:
    try:
        if result := ask("recall", {"args": args}, REPORT_SECONDS):
            return result
        problem = "it gave no reply"
    except Exception as error:
        problem = str(error)
    return json.dumps({"success": False, "error": f"rtk failed: {problem}"}, ensure_ascii=False)


def slash(raw: str = "") -> str:
    report = "metrics" if raw.strip() in ("", "stats", "status") else raw.strip()
    if report not in ("metrics", "doctor"):
        return "Usage: /rtk [doctor]"
    try:
        done = run([report, "--agent", "hermes"], b"", REPORT_SECONDS)
    except Exception as error:
        return f"binary-missing: {error}\nInstall rtk, then run `rtk init --agent hermes`."
    return (done.stdout + done.stderr).decode(errors="replace").rstrip()


def ask(event: str, payload: dict[str, Any], seconds: float = HOOK_SECONDS) -> str | None:
    message = json.dumps({"event": event, **payload}, default=str)
    done = run(["hook", "hermes", "--installed"], message.encode(), seconds)
    done.check_returncode()
    result = json.loads(done.stdout)["result"] if done.stdout else None
    return result if isinstance(result, str) else None


def run(args: list[str], stdin: bytes, seconds: float) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([BINARY, *args], input=stdin, capture_output=True, timeout=seconds, check=False)


def count_missing(error: Exception) -> None:
    """Journals a call that rtk did not answer, since rtk cannot."""
    reason = "not-found" if isinstance(error, OSError) else "crashed"
    if isinstance(error, subprocess.TimeoutExpired):
        reason = "timeout"
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    event = {"v": 1, "kind": "missing", "time": now, "agent": "hermes", "reason": reason}
    try:
        journal = os.path.join(data_dir(), "journal")
        for folder in (data_dir(), journal):
            os.makedirs(folder, mode=0o700, exist_ok=True)
        today = os.path.join(journal, now[:10] + ".jsonl")
        with open(today, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(json.dumps(event, separators=(",", ":")).encode() + b"\n")
    except OSError:
        return  # with nowhere to write, the count is lost and the call is not


def data_dir() -> str:
    if sys.platform == "darwin":
        shared = os.path.expanduser("~/Library/Application Support")
    else:
        shared = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return os.environ.get("RTK_DATA_DIR") or os.path.join(shared, "rtk")
