// usage: node build.js FOLDER VERSION   bundles the page and the npm package beside the .wasm files
//        node build.js                  bundles the script of the reports, which the C program links in
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const [folder, version] = process.argv.slice(2);
const COPIED = ["index.html", "manifest.webmanifest", "icon.svg"];

function revisionOf(file) {
  return createHash("sha256").update(readFileSync(`${folder}/${file}`)).digest("hex").slice(0, 16);
}

async function buildPage() {
  const common = { outdir: folder, bundle: true, format: "esm", external: ["node:*"], minify: true, legalComments: "linked" };
  await build({
    ...common,
    entryPoints: { app: "app/main.tsx", worker: "app/engine/worker.ts", style: "app/app.css" },
    define: { FULL_ENGINE: JSON.stringify(`cordon.wasm?${revisionOf("cordon.wasm")}`) },
  });
  for (const file of COPIED) copyFileSync(`app/${file}`, `${folder}/${file}`);
  const shell = [...COPIED, "app.js", "worker.js", "style.css", "cordon-light.wasm", "cordon-relaxed.wasm"].map((url) => ({ url, revision: revisionOf(url) }));
  await build({ ...common, format: "iife", entryPoints: ["app/offline.ts"], define: { SHELL: JSON.stringify(shell) } });
}

async function buildPackage() {
  await build({ entryPoints: ["cordon.ts"], outdir: folder, bundle: true, format: "esm", external: ["node:*"] });
  execFileSync("npx", ["tsc", "cordon.ts", "--declaration", "--emitDeclarationOnly", "--noCheck", "--module", "nodenext", "--outDir", folder], { stdio: "inherit" });
  copyFileSync("node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT", `${folder}/browser_wasi_shim.LICENSE`);
  writeFileSync(`${folder}/package.json`, JSON.stringify({
    name: "cordon", version, description: "Engine for Reversi and Dots, driven by GTP lines", type: "module",
    main: "cordon.js", types: "cordon.d.ts", files: ["cordon.js", "cordon.d.ts", "cordon.wasm", "browser_wasi_shim.LICENSE"],
  }, null, 2));
}

/* It is committed, so that `make` needs no Node.js. It holds no library. */
async function buildReports() {
  const banner = { js: "// Made from main.ts by `make reports`." };
  await build({ entryPoints: ["report/main.ts"], outfile: process.env.REPORT_BUNDLE ?? "report/bundle.js", bundle: true, minify: true, lineLimit: 160, banner });
}

await (folder ? Promise.all([buildPage(), buildPackage()]) : buildReports());
