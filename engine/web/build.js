// Bundles the page and the npm package beside cordon.wasm. usage: node build.js FOLDER VERSION
import { copyFileSync, statSync, writeFileSync } from "node:fs";
import { execFileSync } from "node:child_process";
import { build } from "esbuild";

const [folder, version] = process.argv.slice(2);

await build({
  entryPoints: ["app.js", "worker.js", "cordon.js", "app.css"], outdir: folder, bundle: true, format: "esm", external: ["node:*"],
  define: { "process.env.WASM_BYTES": `${statSync(`${folder}/cordon.wasm`).size}` },
});
execFileSync("npx", ["tsc", "cordon.js", "--allowJs", "--declaration", "--emitDeclarationOnly", "--noCheck", "--module", "nodenext", "--outDir", folder], { stdio: "inherit" });
copyFileSync("index.html", `${folder}/index.html`);
copyFileSync("node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT", `${folder}/browser_wasi_shim.LICENSE`);
writeFileSync(`${folder}/package.json`, JSON.stringify({
  name: "cordon", version, description: "Engine for Reversi and Dots, driven by GTP lines", type: "module",
  main: "cordon.js", types: "cordon.d.ts", files: ["cordon.js", "cordon.d.ts", "cordon.wasm", "browser_wasi_shim.LICENSE"],
}, null, 2));
