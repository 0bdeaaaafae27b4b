import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import * as z from "zod/v4";

const CURRENCY: string = process.env.MORTGAGE_CURRENCY || "EUR";

const Loan = z.object({
  principal: z.number().positive().describe("Amount borrowed"),
  ratePercent: z.number().min(0).max(100).describe("Yearly interest rate"),
  years: z.number().int().min(1).max(50),
});
const Quote = z.object({ monthly: z.number(), totalInterest: z.number(), currency: z.string() });

const cents = (amount: number): number => Math.round(amount * 100) / 100;

function quote({ principal, ratePercent, years }: z.infer<typeof Loan>): z.infer<typeof Quote> {
  const months = years * 12;
  const rate = ratePercent / 1200;
  const monthly = rate === 0 ? principal / months : (principal * rate) / (1 - (1 + rate) ** -months);
  return { monthly: cents(monthly), totalInterest: cents(monthly * months - principal), currency: CURRENCY };
}

const server = new McpServer({ name: "mortgage-calculator", version: "2.0.0" }, { instructions: "All figures are estimates for fixed-rate loans." });

server.registerTool(
  "monthly-payment",
  {
    title: "Monthly payment",
    description: "Work out the repayment on a fixed-rate loan",
    inputSchema: Loan,
    outputSchema: Quote,
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  async (loan) => {
    const output = quote(loan);
    return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
  },
);

server.registerPrompt(
  "compare-offers",
  { description: "Weigh two offers against each other", argsSchema: z.object({ first: z.string(), second: z.string() }) },
  ({ first, second }) => ({
    messages: [{ role: "user" as const, content: { type: "text" as const, text: `Which costs less overall?\n1. ${first}\n2. ${second}` } }],
  }),
);

async function main(): Promise<void> {
  await server.connect(new StdioServerTransport());
}

main().catch((err: unknown) => {
  console.error(err);
  process.exitCode = 1;
});
