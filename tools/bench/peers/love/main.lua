-- The fountain, as near as LÖVE has it. Prints nanoseconds a particle for update and draw.
local system
local samples = {}

function love.load()
    local pixels = love.image.newImageData(16, 16)
    system = love.graphics.newParticleSystem(love.graphics.newImage(pixels), 10000)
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
    for _ = 1, 300 do
        system:update(1 / 60)
    end
end

function love.draw()
    local before = love.timer.getTime()
    system:update(1 / 60)
    love.graphics.draw(system)
    love.graphics.flushBatch()
    samples[#samples + 1] = (love.timer.getTime() - before) * 1e9 / system:getCount()
    if #samples == 301 then
        table.sort(samples)
        print(string.format("ns_per_particle %.2f", samples[151]))
        love.event.quit()
    end
end
