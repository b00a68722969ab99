---@param settings table
function love.conf(settings)
  for _, module in ipairs{"window", "graphics", "audio", "sound", "joystick", "video"} do
    settings.modules[module] = false
  end
end
