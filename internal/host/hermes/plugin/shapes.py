"""Reads and edits a request to the model, in the shape of each of Hermes' `api_mode`s.

An edit returns a new request and leaves its argument alone, so that the whole one can still be sent.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

SKILLS_INDEX = re.compile(r"<available_skills>\n.*?</available_skills>", re.DOTALL)
DESCRIBED_SKILL = re.compile(r"^    - (.+?): .*$", re.MULTILINE)


def tools_of(request: Json) -> list[Json]:
    """Bedrock keeps the tools in toolConfig."""
    return list(request.get("toolConfig", request).get("tools") or [])


def with_tools(request: Json, tools: list[Json]) -> Json:
    if "toolConfig" in request:
        return {**request, "toolConfig": {**request["toolConfig"], "tools": tools}}
    return {**request, "tools": tools}


def wrapper_of(tool: Json) -> str | None:
    """Returns the key under which Chat Completions or Bedrock holds a tool's definition. The others have none."""
    return next((key for key in ("function", "toolSpec") if key in tool), None)


def field_of(tool: Json, field: str) -> str:
    wrapper = wrapper_of(tool)
    return str((tool[wrapper] if wrapper else tool).get(field) or "")


def with_description(tool: Json, description: str) -> Json:
    if wrapper := wrapper_of(tool):
        return {**tool, wrapper: {**tool[wrapper], "description": description}}
    return {**tool, "description": description}


def forced_tool(request: Json) -> str:
    """Returns the name of the tool that the request makes the model call, if there is one."""
    choice = request.get("tool_choice") or request.get("toolConfig", {}).get("toolChoice", {}).get("tool")
    return field_of(choice, "name") if isinstance(choice, dict) else ""


def without_tools(tools: list[Json], names: set[str]) -> list[Json]:
    """A mark that ends a cached part moves from a tool that is left out to the one before it."""
    kept: list[Json] = []
    for tool in tools:
        if field_of(tool, "name") not in names:
            kept.append(tool)
        elif kept and "cache_control" in tool:
            kept[-1] = {**kept[-1], "cache_control": tool["cache_control"]}
    return kept


def with_short_skills(request: Json, names: set[str]) -> tuple[Json, list[str]]:
    """Cuts those skills' lines in the system prompt's index to their names. Also returns the lines as they were."""
    whole_lines: list[str] = []

    def shorten_line(line: re.Match[str]) -> str:
        if line[1] not in names:
            return line[0]
        whole_lines.append(line[0].removeprefix("    - "))
        return "    - " + line[1]

    def shorten_index(prompt: str) -> str:
        return SKILLS_INDEX.sub(lambda index: DESCRIBED_SKILL.sub(shorten_line, index[0]), prompt)

    return with_prompt(request, shorten_index), whole_lines


def with_prompt(request: Json, edit: Callable[[str], str]) -> Json:
    """Edits the system prompt, and never what a user or a tool said."""
    edited = dict(request)
    for key in ("system", "instructions"):  # Anthropic and Bedrock; Responses
        if key in request:
            edited[key] = with_text(request[key], edit)
    if "messages" in request:
        edited["messages"] = [
            {**message, "content": with_text(message["content"], edit)}
            if message.get("role") in ("system", "developer")
            else message
            for message in request["messages"]
        ]
    return edited


def with_text(content: Any, edit: Callable[[str], str]) -> Any:
    """Content is a string, or a list of blocks of which some hold text."""
    if isinstance(content, str):
        return edit(content)
    if isinstance(content, list):
        return [{**block, "text": edit(block["text"])} if "text" in block else block for block in content]
    return content
