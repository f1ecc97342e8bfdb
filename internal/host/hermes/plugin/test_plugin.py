"""Tests the plugin as `rtk init` installs it, on results recorded from Hermes' own tools.

RTK names the binary: `make test-plugins` builds it and runs these.
"""

import importlib.util
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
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
        spec = importlib.util.spec_from_file_location("plugin", Path(home, ".hermes/plugins/rtk/__init__.py"))
        plugin = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(plugin)
        self.hooks = {}
        plugin.register(self)
        self.transform = self.hooks["transform_tool_result"]

    def register_hook(self, name, callback):
        self.hooks[name] = callback

    def register_tool(self, name, toolset, schema, handler):
        self.recall = lambda **args: json.loads(handler(args, task_id="t"))

    def register_command(self, name, handler, description, args_hint):
        self.slash = handler

    def rtk(self, *args, binary=None):
        return subprocess.run([binary or self.binary, *args], capture_output=True, text=True, check=True).stdout

    def metrics(self):
        return json.loads(self.rtk("metrics", "--json", binary=os.environ["RTK"]))


def call(tool, result, **args):
    return {"tool_name": tool, "args": args, "result": result, "session_id": "s", "tool_call_id": "c", "new_key": 1}


class PluginTest(unittest.TestCase):
    def setUp(self):
        home = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, home)
        environment = mock.patch.dict(os.environ, {"HOME": home, "TMPDIR": home, "RTK": os.environ["RTK"]}, clear=True)
        environment.start()
        self.addCleanup(environment.stop)
        self.hermes = Hermes(home)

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
