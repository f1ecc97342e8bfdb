name: rtk
version: "1"
description: Shows the model the same tool output in fewer tokens.
provides_tools:
  - rtk_recall
provides_hooks:
  - transform_tool_result
  - on_session_start
