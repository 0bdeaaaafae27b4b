import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod';

const PORT = parseInt(process.env.PORT || '3210', 10);
const votes = new Map();

function getServer() {
    const server = new McpServer({ name: 'team-polls', version: '1.0.0' });

    server.registerTool('vote', {
        description: 'Cast or change a vote in the lunch poll',
        inputSchema: { voter: z.string().min(1), choice: z.enum(['pizza', 'ramen', 'salad']) }
    }, async ({ voter, choice }) => {
        votes.set(voter, choice);
        return { content: [{ type: 'text', text: `${voter} voted for ${choice}` }] };
    });

    server.registerTool('results', {
        description: 'Count the votes so far',
        outputSchema: { total: z.number(), tally: z.record(z.string(), z.number()) }
    }, async () => {
        const tally = {};
        for (const choice of votes.values()) tally[choice] = (tally[choice] || 0) + 1;
        return {
            content: [{ type: 'text', text: JSON.stringify(tally) }],
            structuredContent: { total: votes.size, tally }
        };
    });

    return server;
}

const app = createMcpExpressApp();

app.post('/mcp', async (req, res) => {
    try {
        const server = getServer();
        const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
        res.on('close', () => {
            transport.close();
            server.close();
        });
        await server.connect(transport);
        await transport.handleRequest(req, res, req.body);
    } catch (error) {
        console.error('Error handling MCP request:', error);
        if (!res.headersSent) {
            res.status(500).json({ jsonrpc: '2.0', error: { code: -32603, message: 'Internal server error' }, id: null });
        }
    }
});

app.all('/mcp', (req, res) => res.status(405).set('Allow', 'POST').end());

app.listen(PORT, '127.0.0.1', () => console.error(`Polls listening on port ${PORT}`));
