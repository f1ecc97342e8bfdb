// Written by `rtk init`, which overwrites edits. It shows the model the same output in fewer tokens.
import { ask } from "./client"

type Args = { command?: unknown; code?: unknown }
type Details = { status?: string; cwd?: string; aggregated?: string; originalSizeBytes?: number }
type Result = { content: { type: string; text?: string }[]; details?: Details | null }
type Use = { toolName: string; toolCallId?: string }
type Finished = Use & { args: Args; cwd?: string; result: Result }
type Context = { sessionId?: string }
type OpenClaw = {
  on(event: "model_call_started", handler: (call: Context & { contextTokenBudget?: number }) => void): void
  on(event: "before_tool_call", handler: (use: Use & { params: Args }, context: Context) => Promise<{ params: Args } | undefined>): void
  registerAgentToolResultMiddleware(
    handler: (use: Finished, context: Context) => Promise<{ result: Result } | undefined>,
    options: { runtimes: string[] },
  ): void
}

// Once any plugin asks for results, OpenClaw drops what follows this many characters, and does not say so.
const MOST_CHARACTERS = 100_000
const END_IS_LOST =
  "\n[This is not the end of the output: OpenClaw dropped the rest, with the exit code. To see the end, send the output to a file and read its tail.]"
const MOST_SESSIONS = 1000

// The size of each session's context window, which decides how much output OpenClaw shows.
// OpenClaw loads this file several times, and takes hooks from one copy and the middleware from another.
type Windows = Map<string | undefined, number | undefined>
const windows: Windows = ((globalThis as { rtkWindows?: Windows }).rtkWindows ??= new Map())

function noteWindow(session: string | undefined, tokens: number | undefined): void {
  if (windows.size >= MOST_SESSIONS) windows.clear()
  windows.set(session, tokens)
}

// In Code Mode, the tool of the same name runs a script.
const isShell = (use: Use, args: Args): boolean => use.toolName === "exec" && args.code === undefined

// A refused command has no output. Of long details, OpenClaw leaves only their size.
const hasStarted = (details: Details): boolean =>
  details.aggregated !== undefined || details.originalSizeBytes !== undefined || details.status === "running"

function withLossAnnounced(output: string): string {
  if (output.length < MOST_CHARACTERS - 1) return output // one less where the cut would split a character
  return output.slice(0, MOST_CHARACTERS - END_IS_LOST.length).replace(/[\ud800-\udbff]$/, "") + END_IS_LOST
}

function identify(event: "before" | "after", use: Use, context: Context) {
  return { event, session: context.sessionId ?? "", id: use.toolCallId ?? "", dir: "" }
}

async function replace(use: Finished, context: Context): Promise<{ result: Result } | undefined> {
  const details = use.result.details ?? {}
  const output = use.result.content?.[0]?.text
  if (!isShell(use, use.args) || !hasStarted(details) || typeof output !== "string") return undefined
  const call = {
    ...identify("after", use, context),
    dir: details.cwd ?? use.cwd ?? "",
    command: use.args.command,
    output: withLossAnnounced(output),
    window: windows.get(context.sessionId),
  }
  const text = (await ask("openclaw", () => call)) ?? call.output
  if (text === output) return undefined
  return { result: { ...use.result, content: [{ type: "text", text }, ...use.result.content.slice(1)] } }
}

export default {
  id: "rtk",
  name: "rtk",
  register(api: OpenClaw): void {
    api.on("model_call_started", (call) => noteWindow(call.sessionId, call.contextTokenBudget))
    api.on("before_tool_call", async (use, context) => {
      const command = await ask("openclaw", () =>
        isShell(use, use.params) ? { ...identify("before", use, context), command: use.params.command } : undefined,
      )
      return command === undefined ? undefined : { params: { ...use.params, command } }
    })
    // OpenClaw withholds a result whose handler throws.
    api.registerAgentToolResultMiddleware((use, context) => replace(use, context).catch(() => undefined), { runtimes: ["openclaw"] })
  },
}
