-- Runs the manual's snippet in LÖVE. The test writes snippet.lua, the levels and their queries.
require("snippet")

---@param value number
local function answer(value)
  print(string.format("answer %d", math.floor(value + 0.5)))
end

--- Chains have no inside, so each loop edge above the point toggles its category.
---@param world love.World
---@param isLoop table<love.Fixture, boolean>
---@param x number
---@param y number
---@param top number
---@return integer
local function categoriesAt(world, isLoop, x, y, top)
  local categories = 0
  world:queryBoundingBox(x, y, x, y, function(fixture)
    if fixture:testPoint(x, y) then categories = bit.bor(categories, (fixture:getFilterData())) end
    return true
  end)
  world:rayCast(x, y, x, math.min(top, y) - 30, function(fixture)
    if isLoop[fixture] then categories = bit.bxor(categories, (fixture:getFilterData())) end
    return 1
  end)
  return categories
end

---@param name string
local function answerQueries(name)
  local level = require(name)
  local world, isLoop, top = newLevelWorld(level), {}, 0
  for _, group in ipairs(level.groups) do
    for _, points in ipairs(group.loops) do
      for i = 2, #points, 2 do top = math.min(top, points[i]) end
    end
  end
  for _, body in ipairs(world:getBodies()) do
    for _, fixture in ipairs(body:getFixtures()) do
      local shape = fixture:getShape()
      isLoop[fixture] = shape:getType() == "chain" and shape:getNextVertex() ~= nil
    end
  end
  for line in io.lines(name .. ".txt") do
    local x, y = line:match("(%S+) (%S+)")
    answer(categoriesAt(world, isLoop, tonumber(x), tonumber(y), top))
  end
  world:destroy()
end

---@type table<string, function>
local tasks = {}

function tasks.queries()
  local index = 0
  while love.filesystem.getInfo("level" .. index .. ".lua") do
    answerQueries("level" .. index)
    index = index + 1
  end
end

--- Throws a 12 px box for each line of throws.txt, and answers with where it is after four seconds.
function tasks.throws()
  for line in io.lines("throws.txt") do
    local index, x, y, speedX, speedY = line:match("(%S+) (%S+) (%S+) (%S+) (%S+)")
    local world = newLevelWorld(require("level" .. index))
    world:setGravity(0, 960)
    local body = love.physics.newBody(world, tonumber(x), tonumber(y), "dynamic")
    love.physics.newFixture(body, love.physics.newRectangleShape(12, 12)):setFriction(0)
    body:setFixedRotation(true)
    body:setLinearVelocity(tonumber(speedX), tonumber(speedY))
    for _ = 1, 240 do world:update(1 / 60) end
    answer(body:getX())
    answer(body:getY())
  end
end

function tasks.names()
  for _, group in ipairs(require("level0").groups) do
    for i = 1, #group.name do answer(group.name:byte(i)) end
  end
end

function tasks.count()
  answer(#require("level0").groups[1].polygons)
end

tasks[arg[2]]()
love.event.quit(0)
