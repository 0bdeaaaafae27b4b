import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

interface Player { name: string; rating: number }

class Ladder {
  #players = new Map<string, Player>();
  ensure(name: string): Player {
    if (!this.#players.has(name)) this.#players.set(name, { name, rating: 1200 });
    return this.#players.get(name)!;
  }
  get standings(): Player[] {
    return [...this.#players.values()].sort((a, b) => b.rating - a.rating);
  }
}

const Result = z.object({ winner: z.string(), loser: z.string(), factor: z.number().default(32) });

function createApp(ladder: Ladder) {
  const app = new McpServer({ name: "chess", version: "0.8.0", description: "A club ladder" });

  app.registerTool("record_game", { description: "Records who won a game.", inputSchema: Result }, async (game) => {
    const [winner, loser] = [game.winner, game.loser].map((name) => ladder.ensure(name));
    const change = Math.round(game.factor / (1 + 10 ** ((winner.rating - loser.rating) / 400)));
    winner.rating += change;
    loser.rating -= change;
    return { content: [{ type: "text", text: [winner.name, "gains", change].join(" ") }] };
  });

  app.registerTool(
    "show_ladder",
    { description: "Shows the standings.", outputSchema: z.object({ players: z.array(z.object({ name: z.string(), rating: z.number() })), asOf: z.string() }) },
    async () => {
      const structuredContent = { players: ladder.standings, asOf: new Date().toISOString() };
      return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
    },
  );
  return app;
}

const ladder = new Ladder();
serveStdio(() => createApp(ladder));
