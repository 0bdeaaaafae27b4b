-- An editing session in a plugin whose tool lacks its permission. An error fails the test.

---@param rule string|nil the one rule that the buffer must come to show, or nil for none
---@return vim.Diagnostic
local function expect(rule)
  local found
  local ok = vim.wait(30000, function()
    found = vim.diagnostic.get(0)
    return #found == (rule and 1 or 0) and (not rule or found[1].code == rule)
  end, 10)
  assert(ok, ("expected %s, got %s"):format(rule, vim.inspect(found)))
  return found[1]
end

vim.cmd.edit("src/index.ts")
local missing = expect("permission/missing")

vim.api.nvim_win_set_cursor(0, { missing.lnum + 1, 0 })
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action) return action.title == "Grant tools.add" end,
})
expect(nil)

-- Neovim counts bytes and the protocol UTF-16 units, so the emoji shows a wrong conversion.
local line = '  /* 😀 */ version: "0.1.0",'
vim.api.nvim_buf_set_lines(0, 3, 3, true, { line })
local mismatch = expect("version/mismatch")
assert(line:sub(mismatch.col + 1, mismatch.end_col) == '"0.1.0"', vim.inspect(mismatch))

vim.cmd.wall()
