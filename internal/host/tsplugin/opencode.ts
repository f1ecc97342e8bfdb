// Written by `rtk init`, which overwrites edits. It shows the model the same output in fewer tokens.
import { ask } from "./client"

type Use = { tool: string; sessionID: string; callID: string }
type Args = { command?: unknown }
// Only an MCP tool's result has content.
type Result = { output?: unknown; metadata?: { exit?: number | null }; content?: { text?: string }[] }
type Hooks = {
  "chat.params": (request: { sessionID: string; message?: { agent?: string } }) => Promise<void>
  "tool.execute.before": (use: Use, call: { args: Args }) => Promise<void>
  "tool.execute.after": (use: Use & { args: Args }, result: Result) => Promise<void>
}

const SEARCH_TOOLS = ["grep", "glob"]

// Kilo loads the same plugins as OpenCode, and the two can be set to share a folder.
const AGENT = process.env.KILO_PID === String(process.pid) ? "kilo" : "opencode"

// The results that rtk was handed, by this or by another copy of the plugin.
const handled = ((globalThis as { rtkHandled?: WeakSet<Result> }).rtkHandled ??= new WeakSet())

export const Rtk = async ({ directory }: { directory: string }): Promise<Hooks> => {
  const modes = new Map<string, string | undefined>() // by session
  const identify = (event: "before" | "after", use: Use) => ({ event, session: use.sessionID, id: use.callID, dir: directory })
  const describeResult = (use: Use & { args: Args }, result: Result) => {
    if (handled.has(result)) return undefined
    handled.add(result)
    const call = { ...identify("after", use), mode: modes.get(use.sessionID), output: result.output }
    if (use.tool === "bash") return { ...call, command: use.args.command, failed: result.metadata?.exit !== 0 }
    if (Array.isArray(result.content)) return { ...call, tool: use.tool, input: use.args, mcp: true, output: result.content[0]?.text }
    return SEARCH_TOOLS.includes(use.tool) ? { ...call, tool: use.tool, input: use.args } : undefined
  }
  return {
    "chat.params": async (request) => {
      modes.set(request.sessionID, request.message?.agent)
    },
    "tool.execute.before": async (use, call) => {
      if (use.tool !== "bash") return
      const command = await ask(AGENT, () => ({ ...identify("before", use), command: call.args.command }))
      if (command !== undefined) call.args.command = command
    },
    "tool.execute.after": async (use, result) => {
      const text = await ask(AGENT, () => describeResult(use, result))
      if (text === undefined) return
      if (Array.isArray(result.content)) result.content[0] = { ...result.content[0], text }
      else result.output = text
    },
  }
}
