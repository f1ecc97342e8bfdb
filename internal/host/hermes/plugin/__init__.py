"""Hands Hermes' tool results and requests to rtk, which decides everything.

Written by `rtk init --agent hermes`, which also replaces any edits.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import shapes

BINARY = "rtk"

FOLDER = Path(__file__).absolute().parent
HERMES_HOME = FOLDER.parent.parent
FIRST_TO_DEFER = [0, 19]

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

# In a request, a line for each deferred toolset follows the description.
TOOLS: dict[str, Any] = {
    "name": "rtk_tools",
    "description": "You have more tools than are shown. When a task or an instruction calls for a toolset below, "
    "load it first rather than work around it or decline. It then stays loaded.",
    "parameters": {
        "type": "object",
        "properties": {"load": {"type": "string", "description": "A toolset's name. Omit to list what is deferred."}},
    },
}
MOST_DESCRIPTION = 300  # characters; rtk quotes at most a tool's first sentence


@dataclass
class Offer:
    """What a session's last request held before it was edited, for rtk_tools to answer from."""

    tools: list[dict[str, str]] = field(default_factory=list)
    toolset_lines: list[str] = field(default_factory=list)
    skill_lines: list[str] = field(default_factory=list)


# By session, the one that sent a request longest ago first.
offers: dict[str, Offer] = {}
# Sessions in which rtk failed to load a toolset. Their requests go out whole, so that the model has it anyway.
undeferred: set[str] = set()

# A hash of the schemas last reported, by session.
reported: dict[str, int] = {}
MOST_SESSIONS = 1000


def register(ctx: Any) -> None:
    ctx.register_hook("transform_tool_result", transform)
    ctx.register_hook("on_session_start", session_started)
    if is_deferring():
        # Of the llm_request middleware only the last reply counts. This kind runs after it, and forms a chain.
        ctx.register_middleware("llm_execution", send)
        ctx.register_tool(name="rtk_tools", toolset="rtk", schema=TOOLS, handler=deferred_tools)
    elif hasattr(ctx, "register_middleware"):
        ctx.register_middleware("llm_request", report_schemas)
    else:
        ctx.register_hook("pre_api_request", report_schemas)
    ctx.register_tool(name="rtk_recall", toolset="rtk", schema=RECALL, handler=recall)
    ctx.register_command("rtk", slash, description="Whether rtk works, and what it saved", args_hint="[doctor]")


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
        session, tools = call["session_id"], shapes.tools_of(request)
        texts = [json.dumps(tool, ensure_ascii=False, separators=(",", ":")) for tool in tools]
        short_skills = call.get("short_skills", [])
        digest = hash((*texts, *short_skills))
        if not tools or reported.get(session) == digest:
            return
        if len(reported) >= MOST_SESSIONS:
            reported.clear()
        reported[session] = digest  # first, so that a binary that hangs delays only one request
        names = [own_name(shapes.field_of(tool, "name")) for tool in tools]
        schemas = [{"name": name, "toolset": toolset_of(name), "schema": texts[i]} for i, name in enumerate(names)]
        ask("schemas", {"session_id": session, "tools": schemas, "short_skills": short_skills}, SCHEMAS_SECONDS)
    except Exception:
        return  # `rtk budget` then infers their size


def pending_request() -> Any:
    """Finds the request in the loop that called the hook: before middleware, no hook is given its tools."""
    frame = inspect.currentframe()
    while frame and "api_kwargs" not in frame.f_code.co_varnames + frame.f_code.co_cellvars:
        frame = frame.f_back
    return frame.f_locals["api_kwargs"] if frame else {}


def toolset_of(name: str) -> str:
    model_tools = sys.modules.get("model_tools")
    return (model_tools.get_toolset_for_tool(name) or "") if model_tools else ""


def own_name(sent: str) -> str:
    """Returns Hermes' name for a tool. With a Claude subscription, it sends every name with the prefix mcp__."""
    bare = sent.removeprefix("mcp__")
    return next((name for name in (sent, "mcp_" + bare, bare) if toolset_of(name)), sent)


def is_deferring() -> bool:
    """Whether `rtk budget --apply` has chosen something to defer, and this Hermes can."""
    version = str(getattr(sys.modules.get("hermes_cli"), "__version__", ""))
    numbers = [int(number) for number in re.findall(r"\d+", version)]
    return numbers >= FIRST_TO_DEFER and os.path.exists(FOLDER / "deferred.json")


def send(request: shapes.Json, next_call: Callable[[shapes.Json], Any], session_id: str = "", **_: Any) -> Any:
    """Passes a request on without what is deferred, or whole if anything goes wrong."""
    short_skills: list[str] = []
    with contextlib.suppress(Exception):
        request, short_skills = without_deferred(request, session_id)
    report_schemas(session_id=session_id, request=request, original_request=request, short_skills=short_skills)
    return next_call(request)


def without_deferred(request: shapes.Json, session: str) -> tuple[shapes.Json, list[str]]:
    """Also returns the names of the skills that it shortened."""
    if not session or session in undeferred:
        return request, []
    offer = Offer([describe(tool) for tool in shapes.tools_of(request)])
    offers.pop(session, None)
    offers[session] = offer
    if len(offers) > MOST_SESSIONS:
        del offers[next(iter(offers))]
    plan = json.loads(ask("request", about(session, offer)) or "{}")
    offer.toolset_lines = plan.get("lines", [])
    if plan.get("skills"):
        request, offer.skill_lines = shapes.with_short_skills(request, set(plan["skills"]))
    if offer.tools:
        request = with_fewer_tools(request, offer, set(plan.get("omit", [])))
    return request, [line.partition(": ")[0] for line in offer.skill_lines]


def with_fewer_tools(request: shapes.Json, offer: Offer, deferred: set[str]) -> shapes.Json:
    tools = shapes.tools_of(request)
    omit = deferred - only_allowed_tools() - {own_name(shapes.forced_tool(request))}
    if not offer.toolset_lines:
        omit.add("rtk_tools")
    description = "\n- ".join([TOOLS["description"], *offer.toolset_lines])
    sent_names = set()
    for i, tool in enumerate(offer.tools):
        if tool["name"] in omit:
            sent_names.add(shapes.field_of(tools[i], "name"))
        elif tool["name"] == "rtk_tools":
            tools[i] = shapes.with_description(tools[i], description)
    return shapes.with_tools(request, shapes.without_tools(tools, sent_names))


def describe(tool: shapes.Json) -> dict[str, str]:
    name = own_name(shapes.field_of(tool, "name"))
    description = shapes.field_of(tool, "description")[:MOST_DESCRIPTION]
    return {"name": name, "toolset": toolset_of(name), "description": description}


def only_allowed_tools() -> set[str]:
    """Hermes' background review may call only the memory and skill tools, so it could not load them."""
    limit = getattr(sys.modules.get("hermes_cli.plugins"), "_thread_tool_whitelist", None)
    return set(getattr(limit, "allowed", None) or ())


def about(session: str, offer: Offer) -> dict[str, Any]:
    return {"home": str(HERMES_HOME), "session_id": session, "ancestors": ancestors(session), "tools": offer.tools}


@functools.lru_cache(maxsize=MOST_SESSIONS)
def ancestors(session: str) -> dict[str, float]:
    """Returns the sessions that this one goes on from, and when it left each. A compaction can start a new one."""
    database = HERMES_HOME / "state.db"
    if not database.exists():
        return {}
    query = """
        WITH RECURSIVE line(parent, left_at) AS (
            SELECT parent_session_id, started_at FROM sessions WHERE id = ?
            UNION SELECT parent_session_id, started_at FROM sessions JOIN line ON id = parent)
        SELECT parent, left_at FROM line WHERE parent IS NOT NULL"""
    with contextlib.closing(sqlite3.connect(database.as_uri() + "?mode=ro", timeout=HOOK_SECONDS, uri=True)) as db:
        return dict(db.execute(query, (session,)))


def deferred_tools(args: Any, session_id: str = "", **_: Any) -> str:
    """Is the tool rtk_tools. It never raises."""
    offer = offers.get(session_id, Offer())
    name = args.get("load") if isinstance(args, dict) else None
    if not name:
        listing = {"success": True, "toolsets": offer.toolset_lines, "skills": offer.skill_lines}
        return json.dumps(listing, ensure_ascii=False)
    try:
        if result := ask("load", {**about(session_id, offer), "load": name}, SCHEMAS_SECONDS):
            return result
        problem = f"it could not read or write its files in {FOLDER}"
    except Exception as error:
        problem = str(error)
    undeferred.add(session_id)
    problem = f"rtk failed: {problem}. Nothing is deferred any more, so you now have every enabled tool."
    return json.dumps({"success": False, "error": problem}, ensure_ascii=False)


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
    # On Windows, a Hermes without a console would otherwise open a window for each call.
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.run(
        [BINARY, *args], input=stdin, capture_output=True, timeout=seconds, check=False, creationflags=flags
    )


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
    elif sys.platform == "win32":
        shared = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    else:
        shared = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
    return os.environ.get("RTK_DATA_DIR") or os.path.join(shared, "rtk")
