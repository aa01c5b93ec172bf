#!/usr/bin/env node
// Play a game against cordon through @sabaki/gtp: random moves for Black, the engine for White.
// usage: npm ci && node play.js [PATH_TO_CORDON] [Reversi|Dots]
const { Controller, Command } = require("@sabaki/gtp");

async function main(program = "cordon", game = "Reversi") {
  const engine = new Controller(program, ["--level", "4"]);
  engine.start();

  async function ask(line) {
    const { content, error } = await engine.sendCommand(Command.fromString(line));
    if (error) throw new Error(`${line}: ${content}`);
    return content.trim();
  }

  try {
    await ask(`set_game ${game}`);
    await ask("boardsize 8");
    while ((await ask("cordon-legal black")) || (await ask("cordon-legal white"))) {
      const moves = (await ask("cordon-legal black")).split(" ");
      await ask(`play black ${moves[Math.floor(Math.random() * moves.length)] || "pass"}`);
      await ask("genmove white");
    }
    console.log(await ask("showboard"));
    console.log(await ask("final_score"));
  } finally {
    await engine.stop();
  }
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
