import { createServer } from 'node:http'
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server'
import { localhostHostValidation, toNodeHandler } from '@modelcontextprotocol/node'
import { z } from 'zod'

const ZONES = { london: 'Europe/London', tokyo: 'Asia/Tokyo', lima: 'America/Lima' }

const timeIn = (city, date = new Date()) =>
  new Intl.DateTimeFormat('en-US', { timeZone: ZONES[city], dateStyle: 'medium', timeStyle: 'short' }).format(date)

function build () {
  const mcp = new McpServer({ name: 'world-clock', version: '0.3.1' })

  mcp.registerTool('time_in', {
    description: 'Local time in one of our offices',
    inputSchema: z.object({ city: z.enum(Object.keys(ZONES)), hoursAhead: z.number().optional() })
  }, ({ city, hoursAhead = 0 }) => {
    const when = new Date(Date.now() + hoursAhead * 3600e3)
    return { content: [{ type: 'text', text: timeIn(city, when) }] }
  })

  mcp.registerTool('all_offices', { description: 'Local time everywhere' }, () => ({
    content: Object.keys(ZONES).map(city => ({ type: 'text', text: `${city}: ${timeIn(city)}` }))
  }))

  return mcp
}

const handle = toNodeHandler(createMcpHandler(build))
const hostOk = localhostHostValidation()

createServer((req, res) => {
  if (!hostOk(req, res)) return
  if (req.url !== '/mcp') return res.writeHead(404).end()
  handle(req, res)
}).listen(3100, '127.0.0.1', () => console.error('world-clock ready'))
