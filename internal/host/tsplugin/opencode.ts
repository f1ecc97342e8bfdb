// Written by `rtk init`, which overwrites edits. It shows the model the same output in fewer tokens.
import { ask } from "./client"

type Use = { tool: string; sessionID: string; callID: string }
type Args = { command?: unknown }
type Result = { output: unknown; metadata?: { exit?: number | null } }
type Hooks = {
  "tool.execute.before": (use: Use, call: { args: Args }) => Promise<void>
  "tool.execute.after": (use: Use & { args: Args }, result: Result) => Promise<void>
}

export const Rtk = async ({ directory }: { directory: string }): Promise<Hooks> => {
  const describe = (event: "before" | "after", use: Use, args: Args, result?: object) =>
    use.tool === "bash" ? { event, session: use.sessionID, id: use.callID, dir: directory, command: args.command, ...result } : undefined
  return {
    "tool.execute.before": async (use, call) => {
      const command = await ask("opencode", () => describe("before", use, call.args))
      if (command !== undefined) call.args.command = command
    },
    "tool.execute.after": async (use, result) => {
      const output = await ask("opencode", () => describe("after", use, use.args, { output: result.output, failed: result.metadata?.exit !== 0 }))
      if (output !== undefined) result.output = output
    },
  }
}
