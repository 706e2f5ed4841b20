-- What neovim.py does in the editor: Neovim's own commands, and what then shows in its buffers.

local function expect(what, holds)
  assert(vim.wait(30000, holds, 50), "not seen: " .. what)
  io.stdout:write("ok: " .. what .. "\n")
end

local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text) > 0, "no " .. text)
end

local function has(buffer, text)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
  return table.concat(lines, "\n"):find(text, 1, true) ~= nil
end

local function underlined(code)
  for _, each in ipairs(vim.diagnostic.get(0)) do
    if each.code == code then
      return vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
    end
  end
end

local function expect_hover(place, words)
  go_to(place)
  vim.lsp.buf.hover()
  expect(("hover on %s says %s"):format(place, words), function()
    local window = vim.b.lsp_floating_preview
    return window and vim.api.nvim_win_is_valid(window) and has(vim.fn.winbufnr(window), words)
  end)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
end

local function mend(file, wrong, right)
  vim.cmd.edit(file)
  expect(file .. " has " .. wrong .. " underlined", function()
    return underlined("unknown-modifier") == wrong
  end)
  go_to(wrong)
  local mended = vim.api.nvim_get_current_line():gsub(vim.pesc(wrong), right)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return action.title:find(right, 1, true) end,
  })
  expect("the fix writes " .. right .. ", and the error goes", function()
    return has(0, mended) and not underlined("unknown-modifier")
  end)
end

local function in_ptx()
  mend("transpose.ptx", ".globl", ".global")
  expect("lint finds the bank conflict", function() return underlined("bank-conflict") end)
  expect_hover("mad.wide", "twice")
  expect_hover("%r4", "tid.x")
  expect("a register has a semantic token", function()
    return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0
  end)

  go_to("tile;")
  vim.lsp.buf.definition()
  expect("definition goes to the declaration", function()
    return vim.api.nvim_get_current_line():find(".shared .align", 1, true)
  end)
  vim.lsp.buf.references()
  expect("references lists it and its use", function() return #vim.fn.getqflist() == 2 end)
  vim.cmd.cclose()
  vim.lsp.buf.rename("square")
  expect("rename changes both", function() return has(0, "square[1024]") and has(0, "square;") end)

  go_to("bar.sync")
  vim.api.nvim_set_current_line("\tld.gl")
  expect("a half-typed line is an error", function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) > 0
  end)
  local place = vim.lsp.util.make_position_params(0, "utf-16")
  place.position.character = #"\tld.gl"
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", place, 30000))
  expect("completion offers .global", function()
    return vim.iter(answer.result.items):any(function(item) return item.label:find("global") end)
  end)
  vim.api.nvim_set_current_line("")
  expect("lint misses the barrier", function() return underlined("shared-race") end)

  vim.api.nvim_set_current_line("bar.sync   0 ;")
  vim.lsp.buf.format({ timeout_ms = 30000 })
  expect("formatting tidies a line", function() return not has(0, " ;") and has(0, "bar.sync") end)
end

local function in_source_files()
  mend("load.cu", ".globl", ".global")
  expect_hover("ld.global", "read-only")
  expect("gq and completion are left alone", function()
    return not (vim.bo.formatexpr .. vim.bo.omnifunc):find("lsp")
  end)
  mend("fast.py", ".aprox", ".approx")
end

vim.schedule(function()
  local passed, problem = pcall(function()
    in_ptx()
    in_source_files()
  end)
  if not passed then
    io.stderr:write(problem, "\n", vim.inspect(vim.diagnostic.get(0)), "\n")
  end
  vim.cmd(passed and "qall!" or "cquit")
end)
