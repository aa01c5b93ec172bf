// Holds the engine, so that the page never waits for it. Each message is a GTP line, and gets one reply.
import { openCordon } from "./cordon.js";

async function download() {
  const response = await fetch("cordon.wasm");
  if (!response.ok || !response.body) throw new Error(`cordon.wasm: ${response.status} ${response.statusText}`);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      postMessage({ loaded: (loaded += chunk.length) / Number(process.env.WASM_BYTES) });
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

const engine = download().then(openCordon);
onmessage = ({ data }) =>
  engine.then((cordon) => cordon.send(data)).catch((error) => `? the engine failed: ${error.message}`).then((reply) => postMessage({ reply }));
