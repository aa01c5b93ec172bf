// The page's only way to the engine.

const worker = new Worker("worker.js", { type: "module" });
/** @type {((reply: string) => void)[]} */
const waiting = [];

worker.addEventListener("message", ({ data }) => "reply" in data && waiting.shift()?.(data.reply));
worker.addEventListener("error", () => waiting.splice(0).forEach((answer) => answer("? the engine could not start")));

/** @param {(share: number) => void} listener */
export function onLoading(listener) {
  worker.addEventListener("message", ({ data }) => "loaded" in data && listener(data.loaded));
}

/** The reply's text. A refusal is thrown. @param {string} command */
export async function gtp(command) {
  worker.postMessage(command.replaceAll("\n", " "));
  /** @type {string} */
  const reply = await new Promise((answer) => waiting.push(answer));
  if (!reply.startsWith("=")) throw new Error(reply.slice(1).trim());
  return reply.slice(1).trim();
}

/** Bytes as one word of a command. @param {Uint8Array} bytes */
export function escapeBytes(bytes) {
  return Array.from(bytes, (byte) => (byte > 37 && byte < 127 ? String.fromCharCode(byte) : `%${byte.toString(16).padStart(2, "0")}`)).join("");
}

/**
 * The last report in a reply to kata-analyze.
 * @param {string} reply
 */
export function readAnalysis(reply) {
  const [infos, ownership] = (reply.split("\n").at(-1) ?? "").split(" ownership ");
  const lines = infos.split("info ").slice(1).map((info) => {
    const words = info.trim().split(" "), after = (/** @type {string} */ key) => words[words.indexOf(key) + 1];
    return { move: after("move"), score: Number(after("scoreLead")), chance: Number(after("winrate")), pv: words.slice(words.indexOf("pv") + 1) };
  });
  return { lines, ownership: ownership?.split(" ").map(Number) ?? [] };
}
