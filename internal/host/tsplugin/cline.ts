// Written by `rtk init`, which overwrites edits. It shows the model the same output in fewer tokens.
import { ask } from "./client"

type Use = { toolCall: { toolName: string; toolCallId: string }; input: unknown }
type Entry = { result?: unknown; success?: boolean }
type Result = { output: unknown }
type Context = { cwd?: string; session?: { sessionId?: string } }

const SHELL = "run_commands"

// Cline loads the file anew for each session.
let context: Context = {}

/** One call holds several commands, and each is known by its place in the call. */
function identify(event: "before" | "after", use: Use, index: number) {
  const id = `${use.toolCall.toolCallId}#${index}`
  return { event, id, session: context.session?.sessionId ?? "", dir: context.cwd ?? process.cwd() }
}

/** Returns the commands of a call, in any form that Cline takes. Those that are strings go to a shell. */
function commandsOf(input: unknown): unknown[] {
  const fields: { commands?: unknown; command?: unknown; cmd?: unknown; args?: unknown } = Object(input)
  if (fields.commands === undefined && fields.args !== undefined) return [input]
  return [fields.commands ?? fields.command ?? fields.cmd ?? input].flat()
}

async function beforeTool(use: Use): Promise<{ input: unknown } | undefined> {
  if (use.toolCall.toolName !== SHELL) return undefined
  const typed = commandsOf(use.input)
  const mend = async (command: unknown, index: number): Promise<unknown> => {
    if (typeof command !== "string") return command
    return (await ask("cline", () => ({ ...identify("before", use, index), command }))) ?? command
  }
  const commands = await Promise.all(typed.map(mend))
  return commands.some((command, index) => command !== typed[index]) ? { input: { commands } } : undefined
}

async function afterTool(use: Use & { result: Result }): Promise<{ result: Result } | undefined> {
  if (use.toolCall.toolName !== SHELL || !Array.isArray(use.result.output)) return undefined
  const entries: Entry[] = use.result.output
  const commands = commandsOf(use.input)
  if (commands.length !== entries.length) return undefined
  const shorten = async (entry: Entry, index: number): Promise<Entry> => {
    const command = commands[index]
    if (typeof command !== "string") return entry
    const text = await ask("cline", () => ({ ...identify("after", use, index), command, output: entry.result, failed: entry.success === false }))
    return text === undefined ? entry : { ...entry, result: text }
  }
  const output = await Promise.all(entries.map(shorten))
  return output.some((entry, index) => entry !== entries[index]) ? { result: { ...use.result, output } } : undefined
}

export default {
  name: "rtk",
  manifest: { capabilities: ["hooks"] },
  setup(_api: unknown, given?: Context): void {
    context = given ?? {}
  },
  hooks: { beforeTool, afterTool },
}
