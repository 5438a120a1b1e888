-- What README.md needs, beyond what nbdev makes of index.ipynb. The site's pages pass through untouched.
if not quarto.doc.is_format("gfm") then
  return {}
end

-- The README lies one directory above the notebook.
local function resolve_from_root(target)
  if target:match("^%a+:") or target:match("^#") or target:match("^index_files/") then
    return target
  end
  return (("nbs/" .. target):gsub("^nbs/%./", "nbs/"):gsub("^nbs/%.%./", ""))
end

function Link(link)
  link.target = resolve_from_root(link.target)
  return link
end

function Image(image)
  return pandoc.Image(image.attributes["fig-alt"] or image.caption, resolve_from_root(image.src))
end

-- GitHub would show a pandas table's style sheet as text.
function RawBlock(block)
  block.text = block.text:gsub("<style.-</style>", "")
  return block
end

function Pandoc(page)
  if page.meta.description then
    page.blocks:insert(1, pandoc.Para(page.meta.description))
  end
  return page
end
