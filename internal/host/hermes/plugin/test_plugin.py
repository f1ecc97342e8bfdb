"""Tests the plugin as `rtk init` installs it, on results recorded from Hermes' own tools.

RTK names the binary: `make test-plugins` builds it and runs these.
"""

import contextlib
import copy
import importlib.util
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

RECORDED = {
    path.stem: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for path in Path(__file__).with_name("testdata").glob("*.jsonl")
}
LISTING, FAILURE, SEARCH, READ, STARTED, WAITED = range(6)


class Hermes:
    """What a plugin sees of Hermes, with rtk installed in a throwaway home."""

    def __init__(self, home):
        self.binary = Path(home, "it's 中文", "rtk")
        self.binary.parent.mkdir()
        shutil.copy(os.environ["RTK"], self.binary)
        self.rtk("init", "--agent", "hermes")
        self.folder = Path(home, ".hermes/plugins/rtk")
        self.start()

    def start(self):
        spec = importlib.util.spec_from_file_location("plugin", self.folder / "__init__.py")
        plugin = sys.modules["plugin"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(plugin)
        self.hooks, self.tools = {}, {}
        plugin.register(self)
        self.transform = self.hooks["transform_tool_result"]

    def register_hook(self, name, callback):
        self.hooks[name] = callback

    def register_tool(self, name, toolset, schema, handler):
        self.tools[name] = handler

    def recall(self, **args):
        return json.loads(self.tools["rtk_recall"](args, task_id="t"))

    def register_command(self, name, handler, description, args_hint):
        self.slash = handler

    def rtk(self, *args, binary=None):
        return subprocess.run([binary or self.binary, *args], capture_output=True, text=True, check=True).stdout

    def metrics(self):
        return json.loads(self.rtk("metrics", "--json", binary=os.environ["RTK"]))


class DeferringHermes(Hermes):
    """Hermes with middleware, after `rtk budget --apply`."""

    def register_middleware(self, kind, callback):
        self.hooks[kind] = callback

    def defer(self, **chosen):
        (self.folder / "deferred.json").write_text(json.dumps(chosen))
        self.start()

    def send(self, request, session="s"):
        return self.hooks["llm_execution"](request=request, next_call=lambda sent: sent, session_id=session, new_key=1)

    def rtk_tools(self, session="s", **args):
        return json.loads(self.tools["rtk_tools"](args, task_id="t", session_id=session))


def hermes_modules(toolsets, version="0.19.0"):
    """Stands in for the modules of Hermes that the plugin reads."""
    model_tools = SimpleNamespace(get_toolset_for_tool=toolsets.get)
    return mock.patch.dict("sys.modules", model_tools=model_tools, hermes_cli=SimpleNamespace(__version__=version))


def throwaway_home(test):
    home = tempfile.mkdtemp()
    test.addCleanup(shutil.rmtree, home)
    environment = mock.patch.dict(os.environ, {"HOME": home, "TMPDIR": home, "RTK": os.environ["RTK"]}, clear=True)
    environment.start()
    test.addCleanup(environment.stop)
    return home


def call(tool, result, **args):
    return {"tool_name": tool, "args": args, "result": result, "session_id": "s", "tool_call_id": "c", "new_key": 1}


class PluginTest(unittest.TestCase):
    def setUp(self):
        self.hermes = Hermes(throwaway_home(self))

    def shorter(self, recorded):
        shown = self.hermes.transform(**recorded)
        self.assertLess(len(shown), len(recorded["result"]))
        before, end = json.JSONDecoder().raw_decode(recorded["result"])
        after, shown_end = json.JSONDecoder().raw_decode(shown)
        self.assertEqual(list(after), list(before))
        self.assertEqual(shown[shown_end:], recorded["result"][end:])
        self.assertNotIn("\\u", shown)
        return after

    def test_recorded_results(self):
        self.assertEqual(len(RECORDED), 2)
        for version, calls in RECORDED.items():
            with self.subTest(version):
                self.assertIn("init.py 9.1K\nsrc/\n说明.md", self.shorter(calls[LISTING])["output"])
                failure = self.shorter(calls[FAILURE])
                self.assertEqual(failure["exit_code"], 2)
                self.assertIn("cannot access 'nope'", failure["output"])
                hits = self.shorter(calls[SEARCH])
                self.assertEqual(hits.get("matches", hits.get("matches_text")).count("# 合计"), 30)
                self.assertIn("40", self.shorter(calls[WAITED])["output"])
                self.assertIsNone(self.hermes.transform(**calls[READ]))
                self.assertIsNone(self.hermes.transform(**calls[STARTED]))

    def test_a_call_is_counted_for_any_process(self):
        self.shorter(RECORDED["v0.19.0"][LISTING])
        metrics = self.hermes.metrics()
        counts = [metrics[key] for key in ("attempted", "rewritten", "missing", "verdict")]
        self.assertEqual(counts, [1, 1, 0, "working"])
        self.assertEqual(self.hermes.slash(""), self.hermes.rtk("metrics", "--agent", "hermes").rstrip())
        self.assertIn("hook calls", self.hermes.slash(" doctor"))
        self.assertIn("Usage", self.hermes.slash("; reboot"))

    def test_the_schema_is_small_and_counts_against_the_saving(self):
        self.hermes.hooks["on_session_start"](session_id="s", model="m")
        self.assertIn(-self.hermes.metrics()["tokens_saved"], range(30, 100))

    def schema_records(self):
        return [json.loads(line) for path in Path.home().glob("**/schemas/*") for line in path.read_text().splitlines()]

    def test_schemas_are_sized_once_until_they_change(self):
        report = self.hermes.hooks["pre_api_request"]
        tools = [{"type": "function", "function": {"name": "a", "description": "说明"}}, {"name": "b"}]

        def agent_loop(api_kwargs, session):
            self.assertIsNone(report(session_id=session, request={"body": "clipped"}))

        with mock.patch.dict("sys.modules", model_tools=mock.Mock(get_toolset_for_tool={"a": "web"}.get)):
            for session in ("s", "s", "child", "s"):
                agent_loop({"tools": tools}, session)
            self.assertIsNone(report(session_id="s", request={"tools": tools[1:]}, original_request={}))
        records = self.schema_records()
        self.assertEqual([record["session"] for record in records], ["s", "child", "s"])
        self.assertEqual(records[0]["tools"][0]["toolset"], "web")
        self.assertEqual(records[2]["tools"], [{"name": "b", "tokens": 5}])

    def test_odd_requests_never_raise(self):
        report = self.hermes.hooks["pre_api_request"]
        self.assertIsNone(report(session_id="s"))
        for request in (None, {}, {"tools": None}, {"tools": []}, {"tools": [1]}, {"tools": [object()]}):
            self.assertIsNone(report(session_id="s", request=request, original_request=request))
        self.hermes.binary.unlink()
        self.assertIsNone(report(session_id="s", request={"tools": [{"name": "a"}]}, original_request={}))
        self.assertEqual(self.schema_records(), [])

    def test_a_script_gets_untouched_text(self):
        scripted = {**RECORDED["v0.15.1"][LISTING], "session_id": "", "tool_call_id": ""}
        self.assertIsNone(self.hermes.transform(**scripted))
        self.assertEqual(self.hermes.metrics()["attempted"], 0)

    def test_web_results_keep_their_value(self):
        value = {"success": True, "data": {"web": [{"title": f"页 {n} <b>", "position": 10**30 + n} for n in range(9)]}}
        result = json.dumps(value, indent=2, ensure_ascii=False) + "\n[Hint]"
        self.assertEqual(self.shorter(call("web_search", result)), value)

    def test_a_cut_can_be_recalled(self):
        output = "".join(f"{n}\n" for n in range(12_000))
        shown = self.shorter(call("terminal", json.dumps({"output": output}), command="./report"))["output"]
        notice = shown.split("rtk recall ")[1][:6]
        self.assertEqual(self.hermes.recall(id=notice), {"success": True, "output": output})
        self.assertEqual(self.hermes.recall(id=notice, pattern="^777.$", lines=2)["output"], "7770\n7771\n")
        self.assertEqual(self.hermes.recall(**{"id": notice, "from": 12_000})["output"], "11999\n")
        not_found = '{"output": "rtk: command not found", "exit_code": 127}'
        typed = call("terminal", not_found, command="rtk recall " + notice)
        self.assertEqual(json.loads(self.hermes.transform(**typed)), {"output": output, "exit_code": 0})
        for args in ({}, {"id": "zzzzzz"}, {"id": notice, "pattern": "("}):
            self.assertEqual(list(self.hermes.recall(**args)), ["success", "error"])

    def test_odd_calls_never_raise(self):
        unencodable = call("terminal", "\udc80", command=object())
        for odd in ({}, call("terminal", None), unencodable, call("search_files", "[")):
            self.assertIsNone(self.hermes.transform(**odd))
        self.assertEqual(self.hermes.metrics()["missing"], 0)

    def test_a_broken_binary_is_counted_and_changes_nothing(self):
        for count, script in enumerate(("exit 3", "echo garbage", "exec /bin/sleep 60", None), 1):
            self.hermes.binary.unlink()
            if script:
                self.hermes.binary.write_text(f"#!/bin/sh\n{script}\n")
                self.hermes.binary.chmod(0o755)
            self.assertIsNone(self.hermes.transform(**RECORDED["v0.15.1"][LISTING]))
            metrics = self.hermes.metrics()
            self.assertEqual((metrics["missing"], metrics["verdict"]), (count, "binary-missing"))
        self.assertIn("binary-missing", self.hermes.slash(""))
        self.assertFalse(self.hermes.recall(id="abc")["success"])


TOOLSETS = {
    "cronjob": "cronjob",
    "mcp_shop_order": "mcp-shop",
    "rtk_tools": "rtk",
    "skill_manage": "skills",
    "skill_view": "skills",
    "terminal": "terminal",
}
KEPT = ["rtk_tools", "skill_view", "terminal"]
PROMPT = (
    "    - count: no skill\n<available_skills>\n  shop: Shops\n"
    "    - count: 数 it: all\n    - counter: Used\n</available_skills>"
)
SHORT_PROMPT = PROMPT.replace("count: 数 it: all", "count")
LINES = [
    "cronjob: schedule tasks and reminders, once or recurring; list, change or stop them",
    "mcp-shop: order (Does it)",
    "skills: list, create, edit or delete skills (skills_list, skill_manage)",
]


def chat_request(tools, prompt):
    messages = [{"role": "system", "content": prompt}, {"role": "user", "content": PROMPT}]
    return {"messages": messages, "tools": [{"type": "function", "function": tool} for tool in tools]}


def cached_chat_request(tools, prompt):
    system = {"role": "developer", "content": [{"type": "text", "text": prompt, "cache_control": {}}]}
    return {**chat_request(tools, ""), "messages": [system]}


def anthropic_request(tools, prompt):
    return {"system": prompt, "messages": [{"role": "user", "content": PROMPT}], "tools": tools}


def subscription_request(tools, prompt):
    renamed = [{**tool, "name": "mcp__" + tool["name"].removeprefix("mcp_")} for tool in tools]
    return anthropic_request(renamed, [{"type": "text", "text": "First."}, {"type": "text", "text": prompt}])


def responses_request(tools, prompt):
    functions = [{"type": "function", **tool} for tool in tools]
    return {"instructions": prompt, "input": [], "tools": [*functions, {"type": "web_search"}]}


def bedrock_request(tools, prompt):
    system = [{"text": prompt}, {"cachePoint": {}}]
    return {"system": system, "messages": [], "toolConfig": {"tools": [{"toolSpec": tool} for tool in tools]}}


def definitions(names=TOOLSETS):
    return [{"name": name, "description": "Does it. At length."} for name in names]


class DeferTest(unittest.TestCase):
    def setUp(self):
        modules = hermes_modules(TOOLSETS)
        modules.start()
        self.addCleanup(modules.stop)
        self.hermes = DeferringHermes(throwaway_home(self))
        self.hermes.defer(toolsets=["cronjob", "mcp-shop", "skills", "browser", "rtk"], skills=["count"])
        self.request = anthropic_request(definitions(), PROMPT)

    def sent(self, session="s", **changes):
        return [tool["name"] for tool in self.hermes.send({**self.request, **changes}, session)["tools"]]

    def test_each_shape_of_request(self):
        kept = definitions(KEPT)
        kept[0]["description"] = "\n- ".join([sys.modules["plugin"].TOOLS["description"], *LINES])
        chats, messages = (chat_request, cached_chat_request), (anthropic_request, subscription_request)
        for shape in (*chats, *messages, responses_request, bedrock_request):
            with self.subTest(shape.__name__):
                request = shape(definitions(), PROMPT)
                whole = copy.deepcopy(request)
                self.assertEqual(json.dumps(self.hermes.send(request)), json.dumps(shape(kept, SHORT_PROMPT)))
                self.assertEqual(request, whole)

    def test_listing_and_loading(self):
        self.sent()
        self.assertEqual(self.hermes.rtk_tools(), {"success": True, "toolsets": LINES, "skills": ["count: 数 it: all"]})
        for refused in ("browser", "nothing", ["cronjob"], 7):
            self.assertEqual(list(self.hermes.rtk_tools(load=refused)), ["success", "error"])
        self.assertTrue(self.hermes.rtk_tools(load="terminal")["success"])
        self.assertEqual(self.sent(), KEPT)
        loaded = {"success": True, "loaded": "mcp-shop", "tools": ["mcp_shop_order"]}
        for name in ("mcp-shop", "mcp_shop_order"):
            self.assertEqual(self.hermes.rtk_tools(load=name), loaded)
        self.hermes.start()
        self.assertEqual(self.sent(), ["mcp_shop_order", *KEPT])
        self.assertEqual(self.sent("another"), KEPT)

    def test_a_session_inherits_what_was_loaded_before_it_began(self):
        self.sent()
        self.hermes.rtk_tools(load="cronjob")
        with contextlib.closing(sqlite3.connect(Path.home() / ".hermes/state.db")) as db, db:
            db.execute("CREATE TABLE sessions (id, parent_session_id, started_at)")
            rows = [("s", None, 0), ("child", "s", time.time()), ("grandchild", "child", time.time() + 60)]
            db.executemany("INSERT INTO sessions VALUES (?, ?, ?)", rows)
        self.hermes.rtk_tools(load="skills")
        self.assertEqual(self.sent("grandchild"), ["cronjob", *KEPT])

    def test_what_could_not_be_loaded_stays(self):
        self.assertEqual(self.sent(tools=definitions(["cronjob", "terminal"])), ["cronjob", "terminal"])
        self.assertEqual(self.sent(tool_choice={"type": "tool", "name": "cronjob"}), ["cronjob", *KEPT])
        review = SimpleNamespace(_thread_tool_whitelist=SimpleNamespace(allowed={"skill_manage"}))
        with mock.patch.dict("sys.modules", {"hermes_cli.plugins": review}):
            self.assertIn("skill_manage", self.sent())

    def test_a_cache_mark_outlives_its_tool(self):
        tools = [*definitions(KEPT), {"name": "cronjob", "cache_control": {"type": "ephemeral"}}]
        last = self.hermes.send(anthropic_request(tools, ""))["tools"][-1]
        self.assertEqual((last["name"], last["cache_control"]), ("terminal", {"type": "ephemeral"}))

    def test_the_request_is_whole_if_rtk_fails(self):
        for script in ("exit 3", "echo garbage", "exec /bin/sleep 60", None):
            self.hermes.binary.unlink()
            if script:
                self.hermes.binary.write_text(f"#!/bin/sh\n{script}\n")
                self.hermes.binary.chmod(0o755)
            self.assertEqual(self.hermes.send(copy.deepcopy(self.request)), self.request)
        self.assertIn("rtk failed", self.hermes.rtk_tools(load="cronjob")["error"])

    def test_a_load_that_cannot_be_stored_ends_deferring(self):
        self.sent()
        (self.hermes.folder / "loaded.jsonl").symlink_to("no/such/folder")
        self.assertFalse(self.hermes.rtk_tools(load="cronjob")["success"])
        self.assertEqual(self.hermes.send(self.request), self.request)

    def test_nothing_is_deferred_when_off_or_unreadable(self):
        whole = anthropic_request(definitions(name for name in TOOLSETS if name != "rtk_tools"), PROMPT)
        with mock.patch.dict(os.environ, RTK_DISABLED="1"):
            self.assertEqual(self.hermes.send(self.request), whole)
        for text in ("{", "{}", '{"toolsets": ["cronjob"], "skills": 1}'):
            (self.hermes.folder / "deferred.json").write_text(text)
            self.assertEqual(self.hermes.send(self.request), whole)
        for odd in (None, {}, {"tools": [1]}, {"messages": None}):
            self.assertEqual(self.hermes.send(odd), odd)

    def test_an_older_hermes_does_not_defer(self):
        with hermes_modules(TOOLSETS, "0.18.2"):
            self.hermes.start()
        self.assertEqual(list(self.hermes.tools), ["rtk_recall"])
        self.assertNotIn("llm_execution", self.hermes.hooks)
