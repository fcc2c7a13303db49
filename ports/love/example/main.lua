-- Shoot the meteors before they land. The arrows fly, space fires, and the ship plays by itself until a key is pressed.
local mote = require("mote")

local WIDTH, HEIGHT, GROUND = 800, 600, 560
local SHIP_Y, SHIP_SPEED, SHOT_SPEED, METEOR_RADIUS = 470, 420, 700, 20
local EXHAUST_Y = SHIP_Y + 76 -- that effect's nozzle is well above its origin
local SCORE_X, SCORE_Y = 40, 30
local BEHIND, IN_FRONT = 0, 100 -- layers, for effects on either side of the ship

---@class Body
---@field x number
---@field y number
---@field vx number
---@field vy number

local world ---@type mote.World
local ship = { x = WIDTH / 2, reload = 0 }
local exhaust ---@type mote.Instance
-- Each is keyed by the fireball that it wears.
local shots, meteors = {}, {} ---@type table<mote.Instance, Body>, table<mote.Instance, Body>
local score, shake, untilMeteor, isDemo = 0, 0, 0, true

---@param name string
---@param x number
---@param y number
---@param scale number
---@return mote.Instance
local function playInFront(name, x, y, scale)
    local instance = world:play(name, x, y)
    instance:setLayer(IN_FRONT)
    instance:setScale(scale)
    return instance
end

---@param group table<mote.Instance, Body>
---@param effect string
---@param body Body
---@param scale number
local function launch(group, effect, body, scale)
    local instance = world:play(effect, body.x, body.y)
    instance:setScale(scale)
    instance:setRotation(math.atan2(body.vy, body.vx))
    group[instance] = body
end

---@param group table<mote.Instance, Body>
---@param instance mote.Instance
local function destroy(group, instance)
    instance:stop()
    group[instance] = nil
end

---@param group table<mote.Instance, Body>
---@param dt number
local function fly(group, dt)
    for instance, body in pairs(group) do
        body.x, body.y = body.x + body.vx * dt, body.y + body.vy * dt
        instance:moveTo(body.x, body.y)
        if body.y < -100 then
            destroy(group, instance)
        end
    end
end

---@return number steering, boolean fires
local function controls()
    if not isDemo then
        local down = love.keyboard.isDown
        return (down("right") and 1 or 0) - (down("left") and 1 or 0), down("space")
    end
    local lowest = { x = WIDTH / 2, y = 0, vx = 0 }
    for _, meteor in pairs(meteors) do
        lowest = (meteor.y > lowest.y and meteor.y < SHIP_Y) and meteor or lowest
    end
    local miss = lowest.x + lowest.vx * (SHIP_Y - lowest.y) / SHOT_SPEED - ship.x
    return math.max(-1, math.min(miss / 20, 1)), lowest.y > 120 and math.abs(miss) < 25
end

---@param dt number
local function steer(dt)
    local steering, fires = controls()
    ship.x = math.max(20, math.min(ship.x + steering * SHIP_SPEED * dt, WIDTH - 20))
    exhaust:moveTo(ship.x, EXHAUST_Y)
    ship.reload = ship.reload - dt
    if fires and ship.reload <= 0 then
        ship.reload = 0.35
        launch(shots, "wisp", { x = ship.x, y = SHIP_Y - 20, vx = 0, vy = -SHOT_SPEED }, 0.4)
    end
end

local function collide()
    for fireball, meteor in pairs(meteors) do
        for wisp, shot in pairs(shots) do
            if meteors[fireball] and (shot.x - meteor.x) ^ 2 + (shot.y - meteor.y) ^ 2 < (METEOR_RADIUS + 10) ^ 2 then
                -- The higher it was caught, the harder the blow.
                playInFront("impact", meteor.x, meteor.y, 0.7):setParameter("power", 1 - meteor.y / HEIGHT)
                playInFront("coins", meteor.x, meteor.y, 0.5):setTarget(SCORE_X, SCORE_Y)
                destroy(shots, wisp)
                destroy(meteors, fireball)
            end
        end
        if meteors[fireball] and meteor.y > GROUND then
            playInFront("explosion", meteor.x, GROUND, 0.6)
            playInFront("shockwave", meteor.x, GROUND, 0.8)
            destroy(meteors, fireball)
        end
    end
end

function love.load()
    love.graphics.setNewFont(20)
    world = mote.load("fx.mote")
    exhaust = world:play("thruster", ship.x, EXHAUST_Y)
    exhaust:setScale(0.3)
end

function love.keypressed(key)
    isDemo = false
    if key == "escape" then
        love.event.quit()
    end
end

function love.update(dt)
    dt = math.min(dt, 1 / 30) -- or a shot could jump over a meteor
    untilMeteor = untilMeteor - dt
    if untilMeteor <= 0 then
        untilMeteor = 0.55
        local x = love.math.random(60, WIDTH - 60)
        local vx = (love.math.random(60, WIDTH - 60) - x) / 6
        launch(meteors, "fireball", { x = x, y = -40, vx = vx, vy = love.math.random(130, 210) }, 0.55)
    end
    steer(dt)
    fly(shots, dt)
    fly(meteors, dt)
    collide()

    world:update(dt)
    for event in world:events() do
        if event.cue == "boom" then
            shake = 8
        elseif event.type == "death" and event.instance.name == "coins" then
            score = score + 1
        end
    end
    shake = math.max(shake - 20 * dt, 0)
end

local function drawScenery()
    love.graphics.clear(0.04, 0.05, 0.11)
    love.graphics.setColor(0.5, 0.55, 0.7)
    for n = 1, 90 do
        love.graphics.circle("fill", n * n * 37 % WIDTH, n * 97 % GROUND, 0.6 + n % 3 * 0.3)
    end
    love.graphics.setColor(0.1, 0.12, 0.2)
    for n = 0, 20 do
        love.graphics.rectangle("fill", n * 41 - 20, GROUND - n * n * 7 % 45, 38, 100)
    end
    love.graphics.setColor(1, 1, 1)
end

function love.draw()
    love.graphics.push()
    love.graphics.translate(love.math.randomNormal(shake / 2), love.math.randomNormal(shake / 2))
    drawScenery()
    world:draw(BEHIND - 50, BEHIND + 49)
    local x, y = ship.x, SHIP_Y
    love.graphics.polygon("fill", x, y - 22, x + 17, y + 16, x, y + 9, x - 17, y + 16)
    world:draw(IN_FRONT - 50, IN_FRONT + 49)
    love.graphics.pop()
    love.graphics.print(tostring(score), SCORE_X + 20, SCORE_Y - 12)
    love.graphics.printf(isDemo and "Arrows to fly, space to fire" or "", 0, SCORE_Y - 12, WIDTH - 20, "right")
end
