-- usage: love build/love-tests MOTE-COMMAND, from the project's root
-- Each test runs inside love.draw, as a coroutine that may wait for the screen to be shown.
local ffi = require("ffi")
local mote = require("mote")

local SIDE = 256
local CENTRE = SIDE / 2
local BACKGROUND = { 0x10 / 255, 0x20 / 255, 0x30 / 255 }
local graphics = love.graphics
local command ---@type string
local effects ---@type mote.World
local tests = {} ---@type { name: string, run: function }[]

---@param name string
---@param run fun(world: mote.World)
local function test(name, run)
    tests[#tests + 1] = { name = name, run = run }
end

---@param found number?
---@param wanted number
---@param tolerance number?
local function expectNear(found, wanted, tolerance)
    if not (found and math.abs(found - wanted) <= (tolerance or 0)) then
        error(("%s is not %s"):format(tostring(found), wanted), 2)
    end
end

-- The error must say this, and name the caller's file.
---@param text string
---@param run function
local function expectError(text, run)
    local succeeded, message = pcall(run)
    message = succeeded and "there was no error" or tostring(message)
    if not (message:find(text, 1, true) and message:find("^main.lua:%d+: mote: ")) then
        error(message, 2)
    end
end

---@param paint function
---@param settings table? for the Canvas
---@return love.ImageData
local function onCanvas(paint, settings)
    local canvas = graphics.newCanvas(SIDE, SIDE, settings or {})
    graphics.push("all")
    graphics.setCanvas({ canvas, stencil = true })
    graphics.clear(BACKGROUND)
    paint()
    graphics.pop()
    return canvas:newImageData()
end

---@param paint function
---@return love.ImageData
local function onScreen(paint)
    local screenshot
    graphics.clear(BACKGROUND)
    paint()
    graphics.captureScreenshot(function(image)
        screenshot = image
    end)
    coroutine.yield()
    return screenshot
end

---@param preset string
---@param time number
---@return love.ImageData
local function rendered(preset, time)
    local path = love.filesystem.getSource() .. "/rendered.png"
    local line = "'%s' render assets/presets/%s.json --time %g --size %dx%d --background 102030 -o '%s'"
    local status = os.execute(line:format(command, preset, time, SIDE, SIDE, path))
    assert(status == 0 or status == true)
    return love.image.newImageData("rendered.png")
end

---@param a love.ImageData
---@param b love.ImageData
---@return integer count of pixels that differ by more than rounding
local function difference(a, b)
    local ours, theirs = ffi.cast("uint8_t *", a:getFFIPointer()), ffi.cast("uint8_t *", b:getFFIPointer())
    local count = 0
    for at = 0, (SIDE * SIDE - 1) * 4, 4 do
        local most = 0
        for channel = at, at + 2 do
            most = math.max(most, math.abs(ours[channel] - theirs[channel]))
        end
        count = count + (most > 3 and 1 or 0)
    end
    return count
end

-- The box round what is not background, as "left top right bottom".
---@param image love.ImageData
---@return string
local function boxOf(image)
    local left, top, right, bottom = math.huge, math.huge, 0, 0
    for y = 0, image:getHeight() - 1 do
        for x = 0, image:getWidth() - 1 do
            if image:getPixel(x, y) > 0.1 then
                left, top = math.min(left, x), math.min(top, y)
                right, bottom = math.max(right, x + 1), math.max(bottom, y + 1)
            end
        end
    end
    return right == 0 and "nothing" or table.concat({ left, top, right, bottom }, " ")
end

---@param paint function
---@param wanted string
---@param settings table?
local function expectBox(paint, wanted, settings)
    local found = boxOf(onCanvas(paint, settings))
    if found ~= wanted then
        error(("it is at %s, not %s"):format(found, wanted), 2)
    end
end

-- A white square of 10, whose centre is 40 to the right of its instance and 20 above it.
---@param world mote.World
---@return mote.Instance, function paint
local function marker(world)
    local instance = world:play("marker", 100, 100)
    world:update(0.1)
    return instance, function()
        world:draw()
    end
end

test("the declarations have the layouts and values that were released", function()
    local checked = 0
    for line in io.lines("tests/interface/released.def") do
        local kind, name, rest = line:match("^(%u+)%(([%w_]+), (.*)%)$")
        if kind == "STRUCT" and pcall(ffi.typeof, name) then
            expectNear(ffi.sizeof(name), tonumber(rest) or -1)
        elseif kind == "FIELD" and pcall(ffi.typeof, name) then
            local field, offset = rest:match("^([%w_]+), (%d+)")
            expectNear(ffi.offsetof(name, field), tonumber(offset) or -1)
        elseif kind == "CONSTANT" and not (name:find("^MOTE_DIALECT") or name:find("^MOTE_FORMAT")) then
            expectNear(mote.C[name], tonumber(rest) or -1)
        else
            checked = checked - 1
        end
        checked = checked + 1
    end
    assert(checked > 500)
end)

for preset, time in pairs({ explosion = 0.3, fireball = 1, ["magic-circle"] = 1.2 }) do
    test(preset .. " looks as `mote render` draws it, on the screen and in a Canvas", function(world)
        -- At the origin, since noise depends on the place.
        world:play(preset, 0, 0, { seed = 0 })
        world:update(time / 2)
        world:update(time / 2)
        local function paint()
            graphics.translate(CENTRE, CENTRE)
            world:draw()
            graphics.origin()
        end
        local wanted = rendered(preset, time)
        assert(difference(onCanvas(function() end), wanted) > 2000)
        expectNear(difference(onScreen(paint), wanted), 0, 20)
        expectNear(difference(onCanvas(paint), wanted), 0, 20)
    end)
end

test("distortion bends what LÖVE drew, alike on the screen and in a Canvas", function(world)
    -- It is faint, since a window that can encode sRGB filters in linear light, and a Canvas does not.
    local function scenery()
        graphics.setColor(0.12, 0.19, 0.26)
        for n = 0, 15 do
            graphics.rectangle("fill", n * 16, n * n % 13, 5, SIDE)
            graphics.rectangle("fill", 0, n * n, SIDE, 3)
        end
        graphics.setColor(1, 1, 1)
    end
    local function paint()
        scenery()
        world:draw()
    end
    world:play("bend", CENTRE, CENTRE)
    world:update(0.1)
    local bent = onCanvas(paint)
    assert(difference(bent, onCanvas(scenery)) > 1000)
    expectNear(difference(onScreen(paint), bent), 0, 60)
end)

test("it follows the transform, the Canvas's density, the scissor and the stencil", function(world)
    local _, paint = marker(world)
    expectBox(paint, "135 75 145 85")
    expectBox(paint, "270 150 290 170", { dpiscale = 2 })
    expectBox(function()
        graphics.translate(200, -100)
        graphics.rotate(math.pi / 2)
        graphics.scale(2, 1)
        paint()
    end, "115 170 125 190")
    expectBox(function()
        graphics.setScissor(0, 0, 138, 82)
        paint()
    end, "135 75 138 82")
    expectBox(function()
        graphics.stencil(function()
            graphics.rectangle("fill", 140, 80, 50, 50)
        end)
        graphics.setStencilTest("greater", 0)
        paint()
    end, "140 80 145 85")
end)

test("an instance is placed, turned and scaled as LÖVE's own things are", function(world)
    local instance, paint = marker(world)
    instance:setPosition(50, 60)
    instance:setRotation(math.pi / 2)
    instance:setScale(2)
    world:update(0.1)
    expectBox(paint, "80 130 100 150")
    expectNear(select(2, instance:getPosition()), 60)

    local child = world:play("marker", -40, 20)
    child:setParent(instance)
    world:update(0.1)
    expectBox(function()
        child:draw()
    end, "40 50 60 70")
    expectError("cannot hang from itself", function()
        instance:setParent(child)
    end)
end)

test("LÖVE's colour and the instance's multiply", function(world)
    local instance, paint = marker(world)
    instance:setColor({ 1, 0.5, 1 })
    local r, g, b = onCanvas(function()
        graphics.setColor(0.5, 0.5, 0)
        paint()
    end):getPixel(140, 80)
    expectNear(r, 0.5, 0.01)
    expectNear(g, 0.25, 0.01)
    expectNear(b, 0)
    r, g = onCanvas(paint):getPixel(140, 80)
    expectNear(r, 1)
    expectNear(g, 0.5, 0.01)
end)

test("it keeps its place in the order of drawing, and LÖVE's state", function(world)
    local _, paint = marker(world)
    local pixels = love.image.newImageData(1, 1)
    pixels:setPixel(0, 0, 0, 0.25, 0, 1)
    local green = graphics.newImage(pixels)
    local image = onCanvas(function()
        graphics.setBlendMode("add")
        graphics.setShader(graphics.newShader([[
            vec4 effect(vec4 color, Image image, vec2 uv, vec2 place) { return Texel(image, uv).grba; }]]))
        graphics.draw(green, 130, 70, 0, 20)
        paint()
        graphics.draw(green, 130, 70, 0, 3)
    end)
    expectNear(image:getPixel(140, 80), 1)
    expectNear(image:getPixel(148, 88), BACKGROUND[1] + 0.25, 0.01)
    expectNear(image:getPixel(131, 71), BACKGROUND[1] + 0.5, 0.01)
end)

test("layers, parameters, properties and shaders change what is drawn", function(world)
    local instance, paint = marker(world)
    instance:setLayer(3)
    expectBox(function()
        world:draw(0, 2)
    end, "nothing")
    instance:setParameter("grow", 1)
    world:update(0.1)
    expectBox(function()
        world:draw(3)
    end, "125 65 155 95")
    instance:setProperty("height", 2, "square")
    expectBox(paint, "125 50 155 110")

    mote.setShader("flat", "vec4 shade(mote_particle particle) { return vec4(0.5, 0.0, 0.0, 1.0); }")
    expectNear(onCanvas(paint):getPixel(140, 80), 0.5, 0.01)
    mote.setShader("flat", nil)
    expectNear(onCanvas(paint):getPixel(140, 80), 1)
end)

test("events name the instance that play returned", function(world)
    local names, heard = {}, {}
    for n = 1, 50 do
        names[world:play("marker", n, 100)] = n
    end
    for _ = 1, 12 do
        world:update(0.1)
        for event in world:events() do
            assert(event.emitter == "square")
            if names[event.instance] == 7 then
                heard[#heard + 1] = event.cue or ("%s at %g, %g"):format(event.type, event.x, event.y)
            end
        end
    end
    assert(table.concat(heard, "; ") == "ping; death at 47, 80", table.concat(heard, "; "))
    local finished = next(names) --[[@as mote.Instance]]
    assert(not finished:isActive() and finished:getCount() == 0 and finished:getPosition() == nil)
    finished:setParameter("grow", 1)
end)

test("particles hit colliders and tiles", function(world)
    local function landing()
        world:play("drop", 25, 0)
        world:update(1)
        collectgarbage()
        local event = world:events()()
        world:clear()
        return event and event.type == "collision" and event.y or nil
    end
    world:setColliders({ { type = "line", x = 15, y = 50, width = 100, angle = math.pi / 4 } })
    expectNear(landing(), 60, 0.5)
    world:setColliders({})
    world:setTiles({ { 1, 0 }, { true, false }, { 0, 7 } }, 20, 15)
    collectgarbage()
    expectNear(landing(), 30, 0.5)
    world:setTiles(nil)
    assert(landing() == nil)
end)

test("a kept instance emits, and the budget holds", function(world)
    local instance = world:play("drop", 0, 0, { keep = true })
    world:update(1)
    world:update(1.5)
    world:update(1)
    expectNear(instance:emit(30), 30)
    world:setBudget(12)
    world:update(0.1)
    expectNear(world:getCount(), 12)
    instance:remove()
    expectNear(select(2, world:getCount()), 0)
end)

test("loading again keeps what is playing", function(world)
    local instance, paint = marker(world)
    world:load(love.filesystem.newFileData("fx.mote"))
    collectgarbage()
    expectNear(instance:getCount(), 1)
    expectBox(paint, "135 75 145 85")
end)

test("it draws on after the window is made again", function(world)
    local _, paint = marker(world)
    expectBox(paint, "135 75 145 85")
    love.window.setMode(SIDE, SIDE, { msaa = 2 })
    expectBox(paint, "135 75 145 85")
    love.window.setMode(SIDE, SIDE)
    assert(boxOf(onScreen(paint)) == "135 75 145 85")
end)

test("the collector frees what is dropped", function()
    local function megabytesAfter(rounds)
        for _ = 1, rounds do
            local world = mote.load("fx.mote")
            world:play("explosion")
            world:update(0.1)
            collectgarbage()
            collectgarbage()
        end
        return tonumber(io.lines("/proc/self/statm")():match(" (%d+)")) * 4096 / 2 ^ 20
    end
    local before = megabytesAfter(3)
    expectNear(megabytesAfter(20), before, 12)

    local world, seen = effects:clone(), setmetatable({}, { __mode = "k" })
    for _ = 1, 1000 do
        seen[world:play("marker")] = true
        world:update(0.5)
    end
    collectgarbage()
    local kept = 0
    for _ in pairs(seen) do
        kept = kept + 1
    end
    expectNear(kept, 0, 30)
end)

test("mistakes are Lua errors on the game's own line", function(world)
    local instance = marker(world)
    local cut = love.filesystem.newFileData(love.filesystem.read("fx.mote", 100), "cut.mote")
    local mistakes = {
        ["lost.mote"] = function()
            mote.load("lost.mote")
        end,
        ["conf.lua: this is not a bundle"] = function()
            mote.load("conf.lua")
        end,
        ["the data: it is cut short"] = function()
            world:load(cut)
        end,
        ['no effect is named "hti"; there are bend, coins, drop'] = function()
            world:play("hti")
        end,
        ['"marker" has no parameter "power"'] = function()
            instance:setParameter("power", 1)
        end,
        ['there is no property "rat"'] = function()
            instance:setProperty("rat", 1)
        end,
        ["rate: -1 is past the limit"] = function()
            instance:setProperty("rate", -1)
        end,
        ["up to 64 points"] = function()
            instance:setBeamPoints({ 1, 2, 3 })
        end,
        ["collider 1 needs a type"] = function()
            world:setColliders({ { type = "wall", x = 0, y = 0 } }) ---@diagnostic disable-line
        end,
        ["in place of :"] = function()
            world.update(0.1) ---@diagnostic disable-line
        end,
        ["error"] = function()
            mote.setShader("flat", "no GLSL")
        end,
    }
    for text, run in pairs(mistakes) do
        expectError(text, run)
    end
    assert(world:release() and not world:release())
    expectError("has been released", function()
        instance:stop()
    end)
end)

test("the example plays, and scores", function()
    local shown = {}
    local game = setmetatable({ graphics = setmetatable({}, { __index = graphics }) }, { __index = love })
    function game.graphics.print(text)
        shown[#shown + 1] = text
    end
    local main = assert(loadfile("ports/love/example/main.lua"))
    setfenv(main, setmetatable({ love = game }, { __index = _G }))()
    love.math.setRandomSeed(1)
    game.load()
    for _ = 1, 600 do
        game.update(1 / 60)
    end
    game.draw()
    assert(tonumber(shown[1]) > 0)
end)

local runner = coroutine.create(function()
    for _, each in ipairs(tests) do
        each.run(effects:clone())
        print("  ok    " .. each.name)
    end
    love.event.quit()
end)

function love.load(arguments)
    command = arguments[1]
    love.window.setMode(SIDE, SIDE)
    effects = mote.load("fx.mote")
end

function love.draw()
    local succeeded, message = coroutine.resume(runner)
    assert(succeeded, debug.traceback(runner, message))
end

-- In place of the blue screen, which would wait for ever.
function love.errorhandler(message)
    print("  FAILED " .. tostring(message))
    os.exit(1)
end
