-- mote for LÖVE 11: particle effects from a bundle. docs/love.md is the manual.
--
--     local world = require("mote").load("fx.mote")
--     world:play("hit", x, y)
--     world:update(dt)
--     world:draw()

local ffi = require("ffi")

-- The FFI refuses a second declaration, and a game may load this file again.
if not pcall(ffi.typeof, "mote_report") then
    ffi.cdef([[
// ports/love/generate.py puts the declarations here.
]])
end

-- Under names of our own, since a game may declare these with other types.
ffi.cdef([[
void *mote_sdl_find_gl_function(const char *name) __asm__("SDL_GL_GetProcAddress");
void *mote_sdl_current_window(void) __asm__("SDL_GL_GetCurrentWindow");
uint32_t mote_sdl_window_id(void *window) __asm__("SDL_GetWindowID");
]])

---- The library

local LIBRARY = ({ Windows = "mote_core.dll", OSX = "libmote_core.dylib" })[ffi.os] or "libmote_core.so"

-- The system cannot load a library from inside a .love file, so it is also looked for beside the game.
---@return any
local function openLibrary()
    local source = debug.getinfo(1, "S").source:sub(2)
    local root = love.filesystem.getRealDirectory(source)
    local folder = source:match(".*/") or ""
    local reasons = {}
    for _, path in ipairs({
        (root and root .. "/" or "") .. folder .. LIBRARY,
        love.filesystem.getSourceBaseDirectory() .. "/" .. LIBRARY,
        LIBRARY,
    }) do
        local opened, result = pcall(ffi.load, path)
        if opened then
            return result
        end
        reasons[#reasons + 1] = result
    end
    error(("mote: put %s beside mote.lua, or beside the packed game:\n%s"):format(LIBRARY, table.concat(reasons, "\n")))
end

local C = openLibrary()
if C.mote_version() < C.MOTE_VERSION_MAJOR * 10000 + C.MOTE_VERSION_MINOR * 100 then
    error(("mote: %s is older than mote.lua; take both from one release"):format(LIBRARY))
end

---@type any
local report = ffi.new("mote_report")

-- A zeroed struct of the kind that carries its size.
---@param name string
---@param fields table?
---@return any
local function sized(name, fields)
    ---@type any
    local struct = ffi.new(name, fields or {})
    struct.size = ffi.sizeof(name)
    return struct
end

-- Raises the error in the name of the game's own line: the first that is not in this file.
---@param message string? the report's error if it is not given
---@return any nothing it does not return, but may stand after `or`
local function fail(message)
    local here, level = debug.getinfo(1, "S").source, 2
    while (debug.getinfo(level, "S") or {}).source == here do
        level = level + 1
    end
    error("mote: " .. (message or ffi.string(report.error)), level)
end

---- The renderer, which all worlds share

---@type any
local sdl = ffi.os == "Windows" and ffi.load("SDL2") or ffi.C
local renderer, rendererWindow

-- The collector may run after the window has closed, and the context's objects go with the context anyway.
---@param gl ffi.cdata*
local function destroyRenderer(gl)
    C.mote_gl_context_lost(gl)
    C.mote_gl_destroy(gl)
end

-- love.window.setMode makes a new window, and with it a new GL context.
---@return ffi.cdata*
local function currentRenderer()
    local window = sdl.mote_sdl_window_id(sdl.mote_sdl_current_window())
    if not renderer then
        local gl = C.mote_gl_create(sdl.mote_sdl_find_gl_function, nil, report)
        renderer = gl ~= nil and ffi.gc(gl, destroyRenderer) or fail()
    elseif window ~= rendererWindow and not C.mote_gl_rebuild(renderer, report) then
        fail()
    end
    rendererWindow = window
    return renderer
end

---@type any
local view = ffi.new("mote_transform")
local drawing = sized("mote_draw_options", { view = view, layout = C.MOTE_LAYOUT_COMPACT })

-- LÖVE 11 does not tell its transform, so three points are put through it. They are far apart, for precision.
local function followTransform()
    local far = 4096
    local x, y = love.graphics.transformPoint(0, 0)
    local rightX, rightY = love.graphics.transformPoint(far, 0)
    local downX, downY = love.graphics.transformPoint(0, far)

    -- A Canvas has its top row at the bottom of clip space.
    local width, height = love.graphics.getDimensions()
    local target, down = love.graphics.getCanvas(), -1 ---@type any, number
    if target then
        local first = type(target) == "table" and target[1] or target
        local canvas, mipmap = first, 1
        if type(first) == "table" then
            canvas, mipmap = first[1], first.mipmap or 1
        end
        width, height = canvas:getDimensions(mipmap)
        down = 1
    end
    local scaleX, scaleY = 2 / width, 2 / height * down
    view.a, view.b = (rightX - x) / far * scaleX, (rightY - y) / far * scaleY
    view.c, view.d = (downX - x) / far * scaleX, (downY - y) / far * scaleY
    view.x, view.y = x * scaleX - 1, y * scaleY - down
end

---- Instances

---One playing of an effect. It is the same object wherever it turns up, so it serves as a table's key. Once it has
---finished, its methods do nothing.
---@class mote.Instance
---@field name string of its effect
---@field package world mote.World
---@field package id ffi.cdata*
---@field package color number[]?
local Instance = {}
Instance.__index = Instance

---@class mote.Effect
---@field handle ffi.cdata*
---@field emitters table<integer, string> names, as events number them

---Effects, and the instances of them that are playing. As in LÖVE, y points down.
---@class mote.World
---@field package handle ffi.cdata*?
---@field package effects table<string, mote.Effect>
---@field package instances table<number, mote.Instance> by the number that each has as its `user`
---@field package plays number
---@field package nextSweep number
---@field package isTinted boolean whether the instances' tints include LÖVE's colour
---@field package tiles ffi.cdata*? kept alive for the library
local World = {}
World.__index = World

---@param world mote.World
---@return ffi.cdata*
local function handleOf(world)
    local handle = type(world) == "table" and world.handle
    return handle or fail("the world has been released, or a method was called with . in place of :")
end

---@param instance mote.Instance
---@return ffi.cdata* world, ffi.cdata* id
local function idOf(instance)
    if getmetatable(instance) ~= Instance then
        fail("an instance is expected; was a method called with . in place of :?")
    end
    return handleOf(instance.world), instance.id
end

local info = sized("mote_instance_info")

-- Fills `info`, unless the instance is gone.
---@param instance mote.Instance
---@return boolean
local function exists(instance)
    local world, id = idOf(instance)
    return C.mote_get_info(world, id, info, ffi.sizeof(info))
end

local WHITE = { 1, 1, 1, 1 }
---@type any
local tint = ffi.new("mote_color")

---@param instance mote.Instance
---@param r number
---@param g number
---@param b number
---@param a number
local function applyTint(instance, r, g, b, a)
    local color = instance.color or WHITE
    local world, id = idOf(instance)
    tint.r, tint.g, tint.b, tint.a = color[1] * r, color[2] * g, color[3] * b, color[4] * a
    C.mote_set_tint(world, id, tint)
end

-- Gives Instance a method that hands its arguments to the library as they are.
---@param name string
---@return function
local function forward(name)
    local call = C[name]
    return function(instance, ...)
        local world, id = idOf(instance)
        call(world, id, ...)
    end
end

---Puts it there at once.
---@type fun(self: mote.Instance, x: number, y: number)
Instance.setPosition = forward("mote_teleport")
---It travels there during the next update, emitting on the way.
---@type fun(self: mote.Instance, x: number, y: number)
Instance.moveTo = forward("mote_move")
---Where beams end and homing particles land.
---@type fun(self: mote.Instance, x: number, y: number)
Instance.setTarget = forward("mote_set_target")
---@type fun(self: mote.Instance, visible: boolean)
Instance.setVisible = forward("mote_set_visible")
---@type fun(self: mote.Instance, paused: boolean)
Instance.setPaused = forward("mote_set_paused")
---@type fun(self: mote.Instance, scale: number)
Instance.setTimeScale = forward("mote_set_time_scale")
---Lower layers draw first.
---@type fun(self: mote.Instance, layer: integer)
Instance.setLayer = forward("mote_set_layer")
---Ends emission and lets the particles finish.
---@type fun(self: mote.Instance)
Instance.stop = forward("mote_stop")
---Runs its timeline again.
---@type fun(self: mote.Instance)
Instance.restart = forward("mote_restart")
---Removes it and its particles at once.
---@type fun(self: mote.Instance)
Instance.remove = forward("mote_remove")
---Plays on for this long, standing still.
---@type fun(self: mote.Instance, seconds: number)
Instance.prewarm = forward("mote_prewarm")

---In the world, whatever its parent. Nothing once it is gone.
---@return number? x, number? y
function Instance:getPosition()
    if exists(self) then
        return info.transform.x, info.transform.y
    end
end

---@param angle number radians, clockwise
function Instance:setRotation(angle)
    local world, id = idOf(self)
    C.mote_set_rotation(world, id, -math.deg(angle))
end

---@param x number a negative factor mirrors
---@param y number? the same as x if it is not given
function Instance:setScale(x, y)
    local world, id = idOf(self)
    C.mote_set_scale(world, id, x, y or x)
end

---Multiplies its particles' colours.
---@param r number|number[]
---@param g number?
---@param b number?
---@param a number?
function Instance:setColor(r, g, b, a)
    if type(r) == "table" then
        r, g, b, a = unpack(r)
    end
    if type(r) ~= "number" or type(g) ~= "number" or type(b) ~= "number" then
        fail("setColor takes red, green, blue and perhaps alpha, or a table of them")
    end
    self.color = { r, g, b, tonumber(a) or 1 }
    applyTint(self, 1, 1, 1, 1)
end

---Its position, rotation and scale then count from the other's.
---@param parent mote.Instance? nil frees it
function Instance:setParent(parent)
    local world, id = idOf(self)
    if parent and idOf(parent) ~= world then
        fail("the parent is of another world")
    end
    if not C.mote_set_parent(world, id, parent and parent.id or 0) and exists(self) and exists(parent or self) then
        fail("an instance cannot hang from itself, nor from one that hangs from it")
    end
end

---@param name string of one of the effect's parameters
---@param value number
function Instance:setParameter(name, value)
    local world, id = idOf(self)
    if not C.mote_set_parameter(world, id, tostring(name), value) and exists(self) then
        fail(('"%s" has no parameter "%s", or %s is not finite'):format(self.name, tostring(name), value))
    end
end

---Changes a number of the effect on this instance alone.
---@param key string as in an effect file, such as "rate" or "gravity.y"
---@param value number|boolean
---@param emitter string? its name; all of them if it is not given
function Instance:setProperty(key, value, emitter)
    local world, id = idOf(self)
    local property = C.mote_property_find(key)
    if property < 0 then
        fail(('there is no property "%s"'):format(tostring(key)))
    end
    local given = sized("mote_value", { number = value })
    if not C.mote_override(world, id, emitter, property, 0, given, report) and exists(self) then
        fail()
    end
end

---Beams run through these points and end at the last.
---@param points number[] x and y in turn; none leaves the end to the target again
function Instance:setBeamPoints(points)
    local world, id = idOf(self)
    local numbers = ffi.new("float[?]", #points, points)
    if #points % 2 ~= 0 or (not C.mote_set_beam_points(world, id, numbers, #points / 2) and exists(self)) then
        fail("a beam takes up to 64 points, each a finite x and y")
    end
end

---Emits particles now.
---@param count integer
---@param emitter string? its name; all of them if it is not given
---@return integer count how many found room
function Instance:emit(count, emitter)
    local world, id = idOf(self)
    return C.mote_emit(world, id, emitter, count, nil)
end

---False once nothing lives and nothing more is due.
---@return boolean
function Instance:isActive()
    return not C.mote_is_finished(idOf(self))
end

---Of its live particles.
---@return number
function Instance:getCount()
    return exists(self) and tonumber(info.particles) or 0
end

---- Worlds

---@class mote.WorldSettings
---@field seed integer? decides the seeds of instances that are given none

---@param effects table<string, mote.Effect>
---@param settings mote.WorldSettings?
---@return mote.World
local function newWorld(effects, settings)
    local options = sized("mote_world_options", { y_down = true, seed = settings and settings.seed })
    local handle = C.mote_world_create(options)
    return setmetatable({
        handle = handle ~= nil and ffi.gc(handle, C.mote_world_destroy) or fail("out of memory"),
        effects = effects,
        instances = {},
        plays = 0,
        nextSweep = 0,
        isTinted = false,
    }, World)
end

---@param bundle ffi.cdata*
local function decodePages(bundle)
    local png, size = ffi.new("const uint8_t *[1]"), ffi.new("size_t[1]") ---@type any, any
    local index = 0
    while C.mote_bundle_page(bundle, index, png, size) ~= nil do
        local image = love.image.newImageData(love.filesystem.newFileData(ffi.string(png[0], size[0]), "page.png"))
        local picture = sized("mote_picture", { pixels = image:getFFIPointer() })
        picture.width, picture.height = image:getDimensions()
        local isSet = image:getFormat() == "rgba8" and C.mote_bundle_set_page(bundle, index, picture, report)
        image:release()
        if not isSet then
            fail(("page %d of the bundle cannot be used. %s"):format(index, ffi.string(report.error)))
        end
        index = index + 1
    end
end

---@param handle ffi.cdata* it is retained
---@return mote.Effect
local function keepEffect(handle)
    local played, value, emitters = C.mote_effect_flattened(handle), sized("mote_value"), {}
    for emitter = 0, C.mote_effect_emitter_count(played) - 1 do
        C.mote_effect_get(played, emitter, C.MOTE_PROP_NAME, 0, value, ffi.sizeof(value))
        emitters[emitter] = ffi.string(value.text)
    end
    return { handle = ffi.gc(C.mote_effect_retain(handle), C.mote_effect_release), emitters = emitters }
end

---@param source string|love.Data
---@return table<string, mote.Effect>
local function readBundle(source)
    local bytes, name, reason ---@type string?, string, any
    if type(source) == "string" then
        name = source
        bytes, reason = love.filesystem.read(source)
    elseif type(source) == "userdata" then
        local data = source --[[@as love.Data]]
        name, bytes = "the data", data.getString and data:getString()
    end
    if not bytes then
        fail(reason or "a bundle's path, or a Data, is expected")
    end
    local bundle = C.mote_bundle_open(bytes, #bytes, nil, report)
    if bundle == nil then
        return fail(name .. ffi.string(report.error):gsub("^bundle", ""))
    end
    decodePages(ffi.gc(bundle, C.mote_bundle_close))
    local effects, index = {}, 0
    while C.mote_bundle_effect_name(bundle, index) ~= nil do
        local effectName = ffi.string(C.mote_bundle_effect_name(bundle, index))
        effects[effectName] = keepEffect(C.mote_bundle_find(bundle, effectName, nil))
        index = index + 1
    end
    C.mote_bundle_close(ffi.gc(bundle, nil))
    return effects
end

---Adds a bundle's effects. Each replaces any of its name, in the instances that are playing too.
---@param source string|love.Data a path of love.filesystem's, or the file's contents
function World:load(source)
    local world = handleOf(self)
    for name, effect in pairs(readBundle(source)) do
        local old = self.effects[name]
        if old and not C.mote_world_replace_effect(world, old.handle, effect.handle) then
            fail("out of memory")
        end
        self.effects[name] = effect
    end
end

---A world with the same effects, and nothing playing.
---@param settings mote.WorldSettings?
---@return mote.World
function World:clone(settings)
    handleOf(self)
    local effects = {}
    for name, effect in pairs(self.effects) do
        effects[name] = effect
    end
    return newWorld(effects, settings)
end

---@return string[] names in order
function World:getEffectNames()
    local names = {}
    for name in pairs(self.effects) do
        names[#names + 1] = name
    end
    table.sort(names)
    return names
end

---@class mote.PlaySettings
---@field seed integer? the same seed gives the same particles
---@field keep boolean? it stays when finished, ready for restart or emit, until it is removed

local playing = sized("mote_play_options")

---Starts an effect. It frees itself once finished, so the result can be ignored.
---@param name string
---@param x number?
---@param y number?
---@param settings mote.PlaySettings?
---@return mote.Instance
function World:play(name, x, y, settings)
    local world, effect = handleOf(self), self.effects[name]
    if not effect then
        local names = table.concat(self:getEffectNames(), ", ")
        fail(('no effect is named "%s"; there are %s'):format(tostring(name), names))
    end
    local seed = settings and settings.seed
    self.plays = self.plays + 1
    playing.x, playing.y = x or 0, y or 0
    playing.has_seed, playing.seed = seed ~= nil, seed or 0
    playing.keep = settings and settings.keep or false
    playing.user = ffi.cast("void *", self.plays)
    local id = C.mote_play_with(world, effect.handle, playing)
    if id == 0 then
        fail("out of memory")
    end
    local instance = setmetatable({ name = name, world = self, id = id }, Instance)
    self.instances[self.plays] = instance
    return instance
end

-- Forgets the instances that are gone. It waits for as many plays as it kept, so that a play costs the same on average.
---@param world mote.World
local function sweep(world)
    local kept = 0
    for number, instance in pairs(world.instances) do
        if exists(instance) then
            kept = kept + 1
        else
            world.instances[number] = nil
        end
    end
    world.nextSweep = world.plays + kept + 16
end

---@param dt number seconds
function World:update(dt)
    local world = handleOf(self)
    -- Before the update, whose events may name an instance that it ends.
    if self.plays >= self.nextSweep then
        sweep(self)
    end
    C.mote_world_update(world, dt)
end

---@param world mote.World
---@param id ffi.cdata*|0 one instance and its children, or 0 for all
---@param firstLayer integer?
---@param lastLayer integer?
local function draw(world, id, firstLayer, lastLayer)
    local handle = handleOf(world)
    local r, g, b, a = love.graphics.getColor()
    local isTinted = r ~= 1 or g ~= 1 or b ~= 1 or a ~= 1
    if isTinted or world.isTinted then
        for _, instance in pairs(world.instances) do
            applyTint(instance, r, g, b, a)
        end
    end
    world.isTinted = isTinted

    followTransform()
    drawing.instance = id
    drawing.has_layers = firstLayer ~= nil
    drawing.first_layer, drawing.last_layer = firstLayer or 0, lastLayer or firstLayer or 0
    love.graphics.flushBatch()
    if not C.mote_gl_draw_with(currentRenderer(), handle, drawing, report) then
        fail()
    end
end

---Draws under the current transform, colour, Canvas, scissor and stencil test, and leaves LÖVE's state as it was.
---@param firstLayer integer? only the layers from this one
---@param lastLayer integer? to this one, which is the same if it is not given
function World:draw(firstLayer, lastLayer)
    draw(self, 0, firstLayer, lastLayer)
end

---Draws it alone, with those that hang from it, as World:draw would.
function Instance:draw()
    local _, id = idOf(self)
    draw(self.world, id)
end

---@class mote.Event
---@field type "birth"|"death"|"collision"|"cue"
---@field cue string? a cue's name
---@field instance mote.Instance
---@field emitter string its name
---@field x number
---@field y number
---@field vx number
---@field vy number

local EVENT_TYPES = { [0] = "birth", "death", "collision", "cue" }
local event = sized("mote_event")

---The events of the last update, in order: for event in world:events() do ... end
---@return fun(): mote.Event?
function World:events()
    handleOf(self)
    local index = 0
    return function()
        if not C.mote_world_get_event(handleOf(self), index, event, ffi.sizeof(event)) then
            return nil
        end
        index = index + 1
        local kind = EVENT_TYPES[tonumber(event.type)]
        local instance = self.instances[tonumber(ffi.cast("uintptr_t", event.user))]
        return {
            type = kind,
            cue = kind == "cue" and ffi.string(event.cue) or nil,
            instance = instance,
            emitter = instance and self.effects[instance.name].emitters[event.emitter],
            x = event.x,
            y = event.y,
            vx = event.velocity_x,
            vy = event.velocity_y,
        }
    end
end

---Removes every instance.
function World:clear()
    for _, instance in pairs(self.instances) do
        instance:remove()
    end
end

local counters = sized("mote_counters")

---@return number particles, number instances
function World:getCount()
    C.mote_world_get_counters(handleOf(self), counters, ffi.sizeof(counters))
    return tonumber(counters.particles) or 0, tonumber(counters.instances) or 0
end

---@param particles integer? the most that may live; nil lifts the limit
function World:setBudget(particles)
    C.mote_world_set_budget(handleOf(self), particles or 0)
end

---@param quality number thins emission to this fraction, from 0 to 1
function World:setQuality(quality)
    C.mote_world_set_quality(handleOf(self), quality)
end

---@class mote.Collider
---@field type "line"|"circle"|"box"
---@field x number its centre
---@field y number
---@field width number? of a box, or a line's length
---@field height number?
---@field radius number?
---@field angle number? radians, clockwise
---@field kill boolean? particles die instead of bouncing

local COLLIDER_TYPES = { line = C.MOTE_COLLIDER_LINE, circle = C.MOTE_COLLIDER_CIRCLE, box = C.MOTE_COLLIDER_BOX }

---What emitters that set `collision.world` hit, in place of any before.
---@param colliders mote.Collider[]
function World:setColliders(colliders)
    ---@type any
    local array = ffi.new("mote_collider[?]", #colliders)
    for n, given in ipairs(colliders) do
        local kind = COLLIDER_TYPES[given.type] or fail(("collider %d needs a type: line, circle or box"):format(n))
        array[n - 1] = sized("mote_collider", {
            type = kind,
            kill = given.kill,
            x = given.x,
            y = given.y,
            width = given.width,
            height = given.height,
            radius = given.radius,
            rotation = -math.deg(given.angle or 0),
        })
    end
    if not C.mote_world_set_colliders(handleOf(self), array, #colliders) then
        fail("a collider has a negative size, or a number that is not finite")
    end
end

---A tile map for those emitters to hit. It is copied.
---@param rows (number|boolean)[][]? from the top; 0 and false are empty. nil removes the map
---@param tileWidth number?
---@param tileHeight number? the same as the width if it is not given
---@param x number? of its top left corner
---@param y number?
function World:setTiles(rows, tileWidth, tileHeight, x, y)
    local grid, tiles ---@type any, any
    if rows and rows[1] then
        local columns = #rows[1]
        tiles = ffi.new("uint8_t[?]", columns * #rows)
        for n = 0, columns * #rows - 1 do
            local tile = rows[math.floor(n / columns) + 1][n % columns + 1]
            tiles[n] = (tile and tile ~= 0) and 1 or 0
        end
        grid = sized("mote_tile_grid", { tiles = tiles, columns = columns, rows = #rows, x = x, y = y })
        grid.tile_width, grid.tile_height = tileWidth or 0, tileHeight or tileWidth or 0
    end
    if not C.mote_world_set_tiles(handleOf(self), grid) then
        fail("a tile map needs tiles, and a width for them that is more than 0")
    end
    self.tiles = tiles
end

---Frees it now, without waiting for the collector. It cannot be used afterwards.
---@return boolean released false if it had been already
function World:release()
    local handle = self.handle
    if handle then
        C.mote_world_destroy(ffi.gc(handle, nil))
    end
    self.handle, self.effects, self.instances, self.tiles = nil, {}, {}, nil
    return handle ~= nil
end

---- The module

local mote = {
    ---The whole C interface of the core, for what the methods leave out.
    C = C,
}

---A world that can play a bundle's effects.
---@param source string|love.Data a path of love.filesystem's, or the file's contents
---@param settings mote.WorldSettings?
---@return mote.World
function mote.load(source, settings)
    return newWorld(readBundle(source), settings)
end

---Gives the particles whose `material.shader` is `name` a fragment function: see docs/materials.md.
---@param name string
---@param source string? GLSL that defines "vec4 shade(mote_particle particle)"; nil takes it away
function mote.setShader(name, source)
    C.mote_gl_set_shader(currentRenderer(), name, source, report)
    if report.status ~= C.MOTE_OK then
        fail()
    end
end

return mote
