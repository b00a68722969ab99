-- Runs the manual's snippet in LÖVE. The test writes snippet.lua, the levels and their queries.
require("snippet")

---@param value number
local function answer(value)
  print(string.format("answer %d", math.floor(value + 0.5)))
end

--- Chains have no inside, so each edge above the point toggles its category. The sides of a line cancel.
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
      isLoop[fixture] = shape:getType() == "chain" and shape:getNextVertex() and not fixture:getUserData().platformPoints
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

--- Upright and without friction, in a world of its own.
---@param index string
---@param x string
---@param y string
---@param width number
---@param height number
---@return love.Body, love.World
local function newBox(index, x, y, width, height)
  local world = newLevelWorld(require("level" .. index))
  if love.filesystem.getInfo("callbacks.txt") then world:setCallbacks(function() end, nil, function() end) end
  local body = love.physics.newBody(world, tonumber(x), tonumber(y), "dynamic")
  love.physics.newFixture(body, love.physics.newRectangleShape(width, height)):setFriction(0)
  body:setFixedRotation(true)
  return body, world
end

function tasks.throws()
  for line in io.lines("throws.txt") do
    local index, x, y, speedX, speedY = line:match("(%S+) (%S+) (%S+) (%S+) (%S+)")
    local body, world = newBox(index, x, y, 12, 12)
    world:setGravity(0, 960)
    body:setLinearVelocity(tonumber(speedX), tonumber(speedY))
    for _ = 1, 240 do world:update(1 / 60) end
    answer(body:getX())
    answer(body:getY())
  end
end

function tasks.slides()
  for line in io.lines("slides.txt") do
    local index, x, y, speed, steps = line:match("(%S+) (%S+) (%S+) (%S+) (%S+)")
    local body, world = newBox(index, x, y, 22.4, 28.8)
    world:setGravity(0, 640)
    local slowest = math.abs(speed)
    for _ = 1, tonumber(steps) do
      body:setLinearVelocity(tonumber(speed), select(2, body:getLinearVelocity()))
      world:update(1 / 60)
      slowest = math.min(slowest, body:getLinearVelocity() * speed / math.abs(speed))
    end
    answer(slowest)
    answer(body:getY())
    world:destroy()
  end
end

function tasks.probes()
  local world = newLevelWorld(require("level0"))
  for line in io.lines("probes.txt") do
    local x, y = line:match("(%S+) (%S+)")
    local id, friction = 0, 0
    world:queryBoundingBox(x, y, x, y, function(fixture)
      if fixture:testPoint(x, y) then id = id + fixture:getUserData().object.id end
      return true
    end)
    world:rayCast(x, y, x, y + 32, function(fixture, _, _, _, _, fraction)
      friction = fixture:getFriction()
      return fraction
    end)
    answer(id)
    answer(friction * 1000)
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
