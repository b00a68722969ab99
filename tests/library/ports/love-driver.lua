-- Runs the manual's example without a window, and prints the outlines that it holds in the end.
require("example")
love.run = function()
  love.load()
  for blow = 0, 23 do
    love.mousepressed(24 + 41 * blow)
  end
  for id, points in pairs(outlines) do
    local words = { "+ " .. id }
    for at = 1, #points, 2 do
      table.insert(words, string.format("%d,%d", points[at] * 256, points[at + 1] * 256))
    end
    print(table.concat(words, " "))
  end
  return function() return 0 end
end
