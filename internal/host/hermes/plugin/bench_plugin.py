"""Prints the median time that the plugin adds to a tool call, and to a request. `make bench` runs it."""

import os
import statistics
import tempfile
import timeit

from test_plugin import LISTING, RECORDED, DeferringHermes, chat_request, hermes_modules

TOOLSETS = {f"tool{n}": f"set{n // 4}" for n in range(60)} | {"rtk_tools": "rtk"}
SKILLS = [f"skill{n}" for n in range(100)]


def words(count):
    """Returns text of at least that many tokens, since no token spans two words."""
    return " ".join(["shelf"] * count)


def large_request():
    """Returns over 100,000 tokens: 18,000 of tools, 5,000 of prompt and 77,000 of messages."""
    tools = [{"name": name, "description": words(300)} for name in TOOLSETS]
    index = "".join(f"    - {name}: {words(10)}\n" for name in SKILLS)
    request = chat_request(tools, f"{words(4000)}\n<available_skills>\n{index}</available_skills>")
    request["messages"] += [{"role": "tool", "content": words(385)} for _ in range(200)]
    return request


def median_ms(work):
    return statistics.median(timeit.repeat(work, number=1, repeat=300)) * 1000


with tempfile.TemporaryDirectory() as home, hermes_modules(TOOLSETS):
    binary = os.environ["RTK"]
    os.environ.clear()
    os.environ.update(HOME=home, TMPDIR=home, RTK=binary)
    hermes = DeferringHermes(home)
    print(f"Hermes plugin, ls -la: {median_ms(lambda: hermes.transform(**RECORDED['v0.19.0'][LISTING])):.1f} ms a call")

    hermes.defer(toolsets=[f"set{n}" for n in range(12)], skills=SKILLS)
    request = large_request()
    hermes.send(request)
    hermes.rtk_tools(load="set0")
    if len(hermes.send(request)["tools"]) != len(TOOLSETS) - 11 * 4:
        raise SystemExit("The plugin did not defer, so there is nothing to time.")
    print(f"Hermes plugin, deferring in 100,000 tokens: {median_ms(lambda: hermes.send(request)):.1f} ms a request")
