// Written by `rtk init`, which overwrites edits. It shows the model the same output in fewer tokens.
import { ask } from "./client"

type Use = { toolName: string; toolCallId: string; parentToolCallId?: string; input: { command?: unknown } }
type Result = { content: { type: string; text?: string }[]; structuredContent?: unknown; isError?: boolean }
type Context = { cwd: string; sessionManager: { getSessionId(): string } }
type Pi = {
  on(event: "tool_call", handler: (use: Use, context: Context) => Promise<void>): void
  on(event: "tool_result", handler: (use: Use & Result, context: Context) => Promise<Result | undefined>): void
}

const SEARCH_TOOLS = ["grep", "find", "ls"]

export default function rtk(pi: Pi): void {
  const identify = (event: "before" | "after", use: Use, context: Context) => ({
    event,
    session: context.sessionManager.getSessionId(),
    id: use.toolCallId,
    dir: context.cwd,
    nested: use.parentToolCallId !== undefined,
  })
  const describeResult = (use: Use & Result, context: Context) => {
    const call = { ...identify("after", use, context), output: use.content[0]?.text }
    if (use.toolName === "bash") return { ...call, command: use.input.command }
    if (use.toolName === "powershell") return { ...call, command: use.input.command, shell: use.toolName }
    const mcp = use.toolName.startsWith("mcp__")
    const served = mcp || SEARCH_TOOLS.includes(use.toolName)
    return served && !use.isError ? { ...call, tool: use.toolName, input: use.input, mcp } : undefined
  }
  pi.on("tool_call", async (use, context) => {
    if (use.toolName !== "bash") return
    const command = await ask("pi", () => ({ ...identify("before", use, context), command: use.input.command }))
    if (command !== undefined) use.input.command = command
  })
  pi.on("tool_result", async (use, context) => {
    const text = await ask("pi", () => describeResult(use, context))
    if (text === undefined) return undefined
    // Pi drops the structure, which is for programs, unless it comes back with the content.
    return { content: [{ type: "text", text }, ...use.content.slice(1)], structuredContent: use.structuredContent }
  })
}
