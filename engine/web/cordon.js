// cordon as a JavaScript module, for Node.js and for browsers.
import { WASI } from "@bjorn3/browser_wasi_shim";

/**
 * @typedef {object} Cordon
 * @property {(line: string, write?: (text: string) => void) => string} send
 *   Runs one GTP line, and returns all that it printed. `write` gets each piece as it comes.
 * @property {() => void} stop  From `write`: ends the command in progress.
 * @property {() => void} close
 */

/** @returns {Promise<BufferSource>} */
async function readModule() {
  const url = new URL("cordon.wasm", import.meta.url);
  if (url.protocol !== "file:") return (await fetch(url)).arrayBuffer();
  return (await import("node:fs/promises")).readFile(url);
}

/**
 * Starts an engine. It has one thread and no files.
 * @param {BufferSource} [wasm]  The bytes of cordon.wasm, which otherwise is read from beside this file.
 * @returns {Promise<Cordon>}
 */
export async function openCordon(wasm) {
  const wasi = new WASI([], [], [], { debug: false });
  let hear = (/** @type {string} */ text) => void text;
  /** @type {(context: number, address: number) => void} */
  const write = (context, address) => {
    const bytes = new Uint8Array(exports.memory.buffer, address >>> 0);
    hear(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  };
  const { instance } = await WebAssembly.instantiate(wasm ?? (await readModule()), { wasi_snapshot_preview1: wasi.wasiImport, host: { write } });
  const exports = /** @type {Record<string, (...numbers: number[]) => number> & {memory: WebAssembly.Memory}} */ (instance.exports);
  wasi.initialize({ exports });
  let engine = exports.cordon_open();
  if (!engine) throw new Error("out of memory");

  return {
    send(line, listener) {
      if (!engine) throw new Error("the engine is closed");
      const bytes = new TextEncoder().encode(`${line}\0`), address = exports.malloc(bytes.length) >>> 0;
      if (!address) throw new Error("out of memory");
      new Uint8Array(exports.memory.buffer).set(bytes, address);
      let printed = "";
      hear = (text) => {
        printed += text;
        listener?.(text);
      };
      exports.cordon_send(engine, address);
      exports.free(address);
      return printed;
    },
    stop: () => void (engine && exports.cordon_stop(engine)),
    close() {
      exports.cordon_close(engine);
      engine = 0;
    },
  };
}
