-- One fountain of 10,000, in LÖVE's ParticleSystem and in mote, each updated and drawn in every frame.
-- The times are the processor's, so that other programs do not count.
local mote = require("mote")

local WARM_UP, FRAMES = 300, 601
local system ---@type love.ParticleSystem
local world ---@type mote.World
local theirs, ours, ratios = {}, {}, {} ---@type number[], number[], number[]
local frame = 0

function love.load()
    love.window.setVSync(0)
    system = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(16, 16)), 10000)
    system:setPosition(400, 400)
    system:setEmissionRate(5000)
    system:setParticleLifetime(1.5, 2.5)
    system:setSpeed(150, 250)
    system:setDirection(-math.pi / 2)
    system:setSpread(math.pi / 3)
    system:setLinearAcceleration(0, 200)
    system:setSizes(1, 0.25)
    system:setSizeVariation(0.25)
    system:setRotation(-math.pi, math.pi)
    system:setSpin(math.pi / 2, math.pi * 1.5)
    system:setColors(0.9, 0.6, 0.2, 0.9, 0.2, 0.2, 0.8, 0.1)
    world = mote.load("fx.mote")
    world:play("fountain", 400, 400)
end

---@param samples number[]
---@return number
local function median(samples)
    table.sort(samples)
    return samples[math.ceil(#samples / 2)]
end

function love.draw()
    local start = os.clock()
    system:update(1 / 60)
    love.graphics.draw(system)
    love.graphics.flushBatch()
    local middle = os.clock()
    world:update(1 / 60)
    world:draw()
    local finish = os.clock()

    frame = frame + 1
    local sample = frame - WARM_UP
    if sample > 0 then
        theirs[sample] = (middle - start) * 1e9 / system:getCount()
        ours[sample] = (finish - middle) * 1e9 / world:getCount()
        ratios[sample] = theirs[sample] / ours[sample]
    end
    if sample == FRAMES then
        local line = "- Inside LÖVE, its own %d particles take %.1f ns each and mote's %d take %.2f: %.1f times faster."
        print(line:format(system:getCount(), median(theirs), world:getCount(), median(ours), median(ratios)))
        love.event.quit()
    end
end

-- In place of the blue screen, which would wait for ever.
function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end
