// Written by `rtk init`, which overwrites edits. It shows the model the same output in fewer tokens.
import { ask } from "./client"

type Use = { toolName: string; toolCallId: string; parentToolCallId?: string; input: { command?: unknown } }
type Result = { content: { type: string; text?: string }[]; structuredContent?: unknown }
type Context = { cwd: string; sessionManager: { getSessionId(): string } }
type Pi = {
  on(event: "tool_call", handler: (use: Use, context: Context) => Promise<void>): void
  on(event: "tool_result", handler: (use: Use & Result, context: Context) => Promise<Result | undefined>): void
}

export default function rtk(pi: Pi): void {
  const describe = (event: "before" | "after", use: Use, context: Context, output?: unknown) =>
    use.toolName === "bash"
      ? {
          event,
          session: context.sessionManager.getSessionId(),
          id: use.toolCallId,
          dir: context.cwd,
          command: use.input.command,
          output,
          nested: use.parentToolCallId !== undefined, // a script or another tool made the call, and reads the result
        }
      : undefined
  pi.on("tool_call", async (use, context) => {
    const command = await ask("pi", () => describe("before", use, context))
    if (command !== undefined) use.input.command = command
  })
  pi.on("tool_result", async (use, context) => {
    const text = await ask("pi", () => describe("after", use, context, use.content[0]?.text))
    if (text === undefined) return undefined
    // Pi drops the structure, which is for programs, unless it comes back with the content.
    return { content: [{ type: "text", text }, ...use.content.slice(1)], structuredContent: use.structuredContent }
  })
}
