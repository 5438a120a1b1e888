-- Fold away cells that only import, so that a page opens with its subject.
local function has_only_imports(code)
  local text = ("\n" .. code):gsub("%b()", "")
  for line in text:gmatch("\n(%S[^\n]*)") do
    if not (line:match("^import ") or line:match("^from ") or line:match("^lazy ") or line:match("^if TYPE_CHECKING")) then
      return false
    end
  end
  return select(2, code:gsub("import ", "")) > 3
end

function CodeBlock(block)
  if quarto.doc.is_format("html:js") and block.classes:includes("cell-code") and has_only_imports(block.text) then
    block.attributes["code-fold"], block.attributes["code-summary"] = "true", "Imports"
    return block
  end
end
