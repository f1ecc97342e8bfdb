import { execFile, type ExecFileException } from "node:child_process"
import { appendFileSync, mkdirSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"

const BINARY = "rtk"
const TIMEOUT_MS = 1800 // with the start and the kill, a call waits under 2 s

/** A call of the shell has a command. A call of another tool has that tool's name and input. */
type Call = {
  event: "before" | "after"
  session: string
  id: string
  dir: string
  command?: unknown
  shell?: string // the tool that ran it, where an agent has several
  tool?: string
  input?: unknown
  output?: unknown
  failed?: boolean
  mcp?: boolean
  mode?: string // which of the agent's sets of permissions applies
  nested?: boolean // a script or another tool made the call, and reads the result
}

/** Returns the command or output to use, or undefined for the agent's own. It never throws. */
export async function ask(agent: string, describe: () => Call | undefined): Promise<string | undefined> {
  let call: Call | undefined
  try {
    call = describe()
    // Before a call, rtk has only a model's own use of it to correct.
    if (!call || (call.event === "before" && !String(call.command).includes("rtk"))) return undefined
    const reply = await run(agent, JSON.stringify(call))
    const text: unknown = reply && JSON.parse(reply).text
    return reply && typeof text === "string" ? text : undefined
  } catch (error) {
    if (call?.event === "after") countMissing(agent, error as ExecFileException)
    return undefined
  }
}

function run(agent: string, input: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { timeout: TIMEOUT_MS, killSignal: "SIGKILL", maxBuffer: 64 << 20, windowsHide: true } as const
    const child = execFile(BINARY, ["hook", agent, "--installed"], options, (error, stdout) => (error ? reject(error) : resolve(stdout)))
    child.stdin?.on("error", () => {}).end(input) // the callback reports a binary that did not read
  })
}

/** Journals a call that rtk did not answer, since rtk cannot. */
function countMissing(agent: string, error: ExecFileException): void {
  try {
    const reason = error.killed ? "timeout" : typeof error.code === "string" ? "not-found" : "crashed"
    const time = new Date().toISOString()
    const journal = join(process.env.RTK_DATA_DIR || join(sharedData(), "rtk"), "journal")
    mkdirSync(journal, { recursive: true, mode: 0o700 })
    appendFileSync(join(journal, `${time.slice(0, 10)}.jsonl`), `${JSON.stringify({ v: 1, kind: "missing", time, agent, reason })}\n`, { mode: 0o600 })
  } catch {
    // With nowhere to write, the count is lost and the call is not.
  }
}

function sharedData(): string {
  if (process.platform === "darwin") return join(homedir(), "Library/Application Support")
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData/Local")
  return process.env.XDG_DATA_HOME || join(homedir(), ".local/share")
}
